import path from 'node:path';
import { limits } from '@slipway/contract/limits';
import { forEachChild, parse } from 'unbash';
import type { AndOr, Assignment, Command, For, If, ParsedScript, Redirection, SyntaxNode } from 'unbash';
import { runBuiltin, withVariables } from './builtins.ts';
import { hasHole, hidden, HOLE, pathFrom, type Effect, type ShellState } from './effects.ts';
import { fileEffects } from './file-commands.ts';
import { AIMING_VARIABLES, readGitCommand } from './git-command.ts';
import { allArguments, Words, type Surroundings } from './words.ts';
import { isStream, unwrap, type Inner } from './wrappers.ts';

const MAX_STATES = 16;
const MAX_DEPTH = 20;
const MAX_STEPS = 200_000;
const MAX_ROUNDS = 50;
const TOO_DEEP = 'it is nested too deeply';
const PLAIN_COMMANDS = 'Write it as plain, separate commands.';

class Unreadable extends Error {}

function union(...lists: ShellState[][]): ShellState[] {
  const distinct = (states: ShellState[]): ShellState[] =>
    states.length < 2 ? states : [...new Map(states.map((state) => [JSON.stringify(state), state])).values()];
  const states = distinct([...new Set(lists.flat())]);
  if (states.length <= MAX_STATES) return states;
  // Too many to follow one by one, so whatever they disagree on becomes unknown.
  const agreed = (read: (state: ShellState) => string | undefined): string => {
    const [only, ...others] = new Set(states.map(read));
    return others.length > 0 ? HOLE : (only ?? HOLE);
  };
  const names = [...new Set(states.flatMap(({ variables }) => Object.keys(variables)))];
  const variables = Object.fromEntries(names.map((name) => [name, agreed((state) => state.variables[name])]));
  return distinct(states.map(({ cwd }) => ({ cwd, stack: [], variables })));
}

function withArguments(state: ShellState, args: readonly string[]): ShellState {
  const numbered = Object.fromEntries(args.map((value, index) => [`${index + 1}`, value]));
  return withVariables(state, { ...numbered, '@': allArguments(args), '*': args.join(' ') });
}

/** Follows a command through its branches without running any of it, and notes what each part would do. */
class Reading {
  readonly effects: Effect[] = [];
  private readonly functions = new Map<string, SyntaxNode>();
  private depth = 0;
  private steps = 0;
  private hasChangedBranch = false;

  constructor(private readonly surroundings: Surroundings) {}

  script(text: string, state: ShellState): ShellState[] {
    return this.nested(parse(text.replaceAll(HOLE, '${unknown[0]}')), state);
  }

  private nested(node: SyntaxNode, state: ShellState): ShellState[] {
    return this.deeper(() => this.run(node, [state]));
  }

  private deeper(read: () => ShellState[]): ShellState[] {
    if (++this.depth > MAX_DEPTH) throw new Unreadable(TOO_DEEP);
    const states = read();
    this.depth--;
    return states;
  }

  private run(node: SyntaxNode, states: ShellState[]): ShellState[] {
    if ((this.steps += states.length + 1) > MAX_STEPS) throw new Unreadable('it runs too many commands');
    switch (node.type) {
      case 'Script':
        return this.inSequence(checked(node).commands, states);
      case 'CompoundList':
        return this.inSequence(node.commands, states);
      case 'Statement':
        return node.background ? this.apart([node.command], states) : this.run(node.command, states);
      case 'BraceGroup':
        return this.run(node.body, states);
      case 'Pipeline': {
        // In zsh the last command of a pipeline runs in the shell itself.
        const last = this.inSequence(node.commands.slice(-1), this.apart(node.commands.slice(0, -1), states));
        return node.commands.length > 1 ? union(states, last) : last;
      }
      case 'AndOr':
        return this.andOr(node, states);
      case 'If':
        return this.branches(node, states);
      case 'Case':
        this.apart([node.word, ...node.items.flatMap(({ pattern }) => pattern)], states);
        return union(states, ...node.items.map(({ body }) => this.run(body, states)));
      case 'For':
        return union(...states.map((state) => this.forEach(node, state)));
      case 'While':
        return this.repeated([node.clause, node.body], states);
      case 'ArithmeticFor':
      case 'Select':
        return this.repeated(childrenOf(node), states);
      case 'Function':
        this.functions.set(node.name.value, node.body);
        return states;
      case 'Redirected':
        for (const state of states) this.redirect(node.redirects, state);
        return this.run(node.command, this.apart(node.redirects, states));
      case 'Command':
        return union(...this.apart(childrenOf(node), states).map((state) => this.command(node, state)));
      default:
        // A subshell, or a word that may hold one.
        return this.apart(childrenOf(node), states);
    }
  }

  private inSequence(nodes: readonly SyntaxNode[], states: ShellState[]): ShellState[] {
    return nodes.reduce((current, node) => this.run(node, current), states);
  }

  /** For parts that cannot change the shell around them. */
  private apart(nodes: readonly SyntaxNode[], states: ShellState[]): ShellState[] {
    for (const node of nodes) this.run(node, states);
    return states;
  }

  /** Twice, since the second round begins where the first ended. */
  private repeated(nodes: readonly SyntaxNode[], states: ShellState[]): ShellState[] {
    const once = this.inSequence(nodes, states);
    return union(states, once, this.inSequence(nodes, once));
  }

  private andOr({ commands, operators }: AndOr, states: ShellState[]): ShellState[] {
    let passed = states;
    let failed: ShellState[] = [];
    for (const [index, command] of commands.entries()) {
      const isFallback = operators[index - 1] === '||';
      const after = this.run(command, isFallback ? failed : passed);
      passed = isFallback ? union(passed, after) : after;
      failed = isFallback ? after : union(failed, after);
    }
    return union(passed, failed);
  }

  private branches(node: If, states: ShellState[]): ShellState[] {
    let rest = states;
    const taken = [node, ...node.elif].map(({ clause, then }) => this.run(then, (rest = this.run(clause, rest))));
    return union(...taken, node.else ? this.run(node.else, rest) : rest);
  }

  private forEach({ name, wordlist, body }: For, state: ShellState): ShellState[] {
    this.apart(wordlist ?? [], [state]);
    const listed = wordlist?.flatMap((word) => this.words(state).fields(word)) ?? [HOLE];
    let states = [state];
    for (const value of listed.length > MAX_ROUNDS ? [HOLE] : listed) {
      states = this.run(body, union(states.map((one) => withVariables(one, { [name.value]: value }))));
    }
    return states;
  }

  /** Returns the text that the command gets on standard input, where that is written out. */
  private redirect(redirects: readonly Redirection[], state: ShellState): string | undefined {
    const words = this.words(state);
    let input: string | undefined;
    for (const redirect of redirects) {
      if (redirect.type === 'HereDoc') {
        input = redirect.body.parts ? words.quoted(redirect.body.parts) : redirect.body.text;
        continue;
      }
      const target = redirect.target ? words.text(redirect.target) : '';
      if (redirect.type === 'HereString') input = target;
      else if (!redirect.operator.endsWith('&') || !/^(\d+-?|-)$/.test(target))
        this.effects.push({
          kind: redirect.operator.includes('>') ? 'write' : 'read',
          path: pathFrom(state.cwd, target),
        });
    }
    return input;
  }

  private command(node: Command, state: ShellState): ShellState[] {
    const words = this.words(state);
    const input = this.redirect(node.redirects, state);
    const valueOf = ({ name, value, append, index }: Assignment, from: Words): string =>
      value.type === 'Word' && !index ? (append ? (from.variable(name) ?? '') : '') + from.text(value) : HOLE;
    const assigned = node.prefix
      .filter((part) => part.type === 'Assignment')
      .reduce((current, part) => withVariables(current, { [part.name]: valueOf(part, this.words(current)) }), state);
    if (!node.name) return [assigned];

    const argv = [node.name, ...node.args].flatMap((word) =>
      word.type === 'Word' ? words.fields(word) : `${word.name}=${valueOf(word, words)}`,
    );
    // Assignments before a program's name last only as long as it runs.
    return this.call(argv, assigned, input).map((after) => (after === assigned ? state : after));
  }

  private call([name, ...args]: readonly string[], state: ShellState, input?: string): ShellState[] {
    if (name === undefined) return [state];
    const body = this.functions.get(name);
    if (body) return this.nested(body, withArguments(state, args));
    const changed = runBuiltin(name, args, state, this.words(state));
    if (changed) return [changed];

    if (name === 'eval') return this.script(args.join(' '), state);
    if (name === 'command' || name === 'builtin')
      return /^-[vV]/.test(args[0] ?? '')
        ? [state]
        : this.deeper(() => this.call(args.slice(/^-[p-]$/.test(args[0] ?? '') ? 1 : 0), state, input));
    if (name === 'exit') return [];
    if (name === 'alias' && args.some((word) => word.includes('=')))
      this.effects.push(hidden('it defines an alias', 'Write the command that the alias stands for.'));
    if ((name === 'source' || name === '.') && isStream(args[0] ?? '')) this.inner({ readsInput: true }, state, input);
    this.program(path.basename(name), args, state, input);
    return [state];
  }

  private program(program: string, args: readonly string[], state: ShellState, input?: string): void {
    const { cwd } = state;
    const aims = AIMING_VARIABLES.flatMap((name) => this.words(state).variable(name) || []);
    this.effects.push({ kind: 'run', path: cwd });
    if (hasHole(program) || (/[*?]|^[^[]*\[.+\]/s.test(program) && program !== '['))
      this.effects.push(hidden("a command's name is computed", 'Write the name of the program out.'));

    if (program === 'git' || program.startsWith('git-')) {
      const git = readGitCommand(program === 'git' ? args : [program.slice('git-'.length), ...args], cwd, aims);
      for (const effect of git.effects)
        if (effect.kind !== 'commit' || !this.hasChangedBranch) this.effects.push(effect);
      this.hasChangedBranch ||= /^(checkout|switch|branch)$/.test(git.subcommand);
      for (const script of git.scripts) this.script(script, state);
      return;
    }
    for (const aim of aims) this.effects.push({ kind: 'git', path: pathFrom(cwd, aim) });
    for (const effect of fileEffects(program, args, cwd)) this.effects.push(effect);
    for (const inner of unwrap(program, args)) this.inner(inner, state, input);
  }

  private inner(inner: Inner, outer: ShellState, input: string | undefined): void {
    const cwd = inner.folder === undefined ? outer.cwd : pathFrom(outer.cwd, inner.folder);
    const state = { ...withVariables(outer, inner.variables ?? {}), cwd };
    if ('argv' in inner) this.deeper(() => this.call(inner.argv, state, input));
    else if ('script' in inner) this.script(inner.script, withArguments(state, inner.args ?? []));
    else if (input !== undefined) this.script(input, state);
    else this.effects.push(hidden('a shell takes its commands from another program', PLAIN_COMMANDS));
  }

  private words(state: ShellState): Words {
    return new Words(state, this.surroundings);
  }
}

function childrenOf(node: SyntaxNode): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  forEachChild(node, (child) => children.push(child));
  return children;
}

function checked(script: ParsedScript): ParsedScript {
  const [error] = script.errors ?? [];
  if (error) throw new Unreadable(`it is not valid Bash (${error.message})`);
  return script;
}

/** All that a shell command's text shows it will do, and where the text does not show it. */
export function readCommand(command: string, surroundings: Surroundings): Effect[] {
  const reading = new Reading(surroundings);
  try {
    if (command.length > limits.guardedCommandCharacters)
      throw new Unreadable(`it is longer than ${limits.guardedCommandCharacters} characters`);
    const ends = reading.script(command, { cwd: surroundings.cwd, stack: [], variables: {} });
    const moves = ends.filter(({ cwd }) => cwd !== surroundings.cwd);
    return [...reading.effects, ...moves.map(({ cwd }): Effect => ({ kind: 'stay', path: cwd }))];
  } catch (error) {
    // A hook that throws lets the command through.
    if (!(error instanceof Unreadable || error instanceof RangeError)) throw error;
    const cause = error instanceof Unreadable ? error.message : 'it grows too large to follow';
    return [...reading.effects, { kind: 'unreadable', cause, advice: PLAIN_COMMANDS }];
  }
}
