import path from 'node:path';
import type { ParameterExpansionPart, ParsedScript, Word, WordPart } from 'unbash';
import { hasHole, HOLE, pathFrom, type ShellState } from './effects.ts';

/** What the shell's surroundings are known to be. */
export interface Surroundings {
  cwd: string;
  env: Readonly<Record<string, string | undefined>>;
  rootOf(folder: string): string | undefined;
}

/** Marks where an unquoted expansion falls into several words. */
const BREAK = '\x01';
const MAX_ALTERNATIVES = 64;
const MAX_VALUE_CHARACTERS = 100_000;

/** Expands words as far as their text allows, and leaves a hole for the rest. */
export class Words {
  constructor(
    private readonly state: ShellState,
    private readonly surroundings: Surroundings,
  ) {}

  variable(name: string): string | undefined {
    const { variables, cwd } = this.state;
    if (name === 'PWD') return cwd;
    if (Object.hasOwn(variables, name)) return variables[name];
    return name !== 'OLDPWD' && Object.hasOwn(this.surroundings.env, name) ? this.surroundings.env[name] : undefined;
  }

  /** The arguments that a word becomes. */
  fields(word: Word): string[] {
    return this.alternatives(word).flatMap((text) => (text.includes(BREAK) ? text.split(BREAK).filter(Boolean) : text));
  }

  /** For an assignment or a redirection, which are not split. */
  text(word: Word): string {
    const [only = '', ...more] = this.alternatives(word);
    return more.length > 0 || only.length > MAX_VALUE_CHARACTERS ? HOLE : only.replaceAll(BREAK, ' ');
  }

  quoted(parts: readonly WordPart[]): string {
    return parts.map((part) => this.part(part)).join('');
  }

  private alternatives(word: Word): string[] {
    let texts = word.parts ? [''] : [word.value];
    for (const part of word.parts ?? []) {
      const endings = this.unquoted(part);
      const fits = texts.length * endings.length <= MAX_ALTERNATIVES;
      texts = texts.flatMap((text) => (fits ? endings : [HOLE]).map((ending) => text + ending));
    }
    return word.text.startsWith('~') ? texts.map((text) => this.withHome(text)) : texts;
  }

  private withHome(text: string): string {
    const names: Record<string, string> = { '': 'HOME', '+': 'PWD', '-': 'OLDPWD' };
    return text.replace(/^~([^/]*)/, (_, user: string) => {
      return this.variable(user === this.variable('USER') ? 'HOME' : (names[user] ?? '')) ?? HOLE;
    });
  }

  private unquoted(part: WordPart): string[] {
    if (part.type === 'BraceExpansion')
      return /^\{[^{}$`'"\\]*\}$/.test(part.text) ? part.text.slice(1, -1).split(',') : [HOLE];
    const text = this.part(part);
    return [part.type.endsWith('Expansion') ? text.replace(/\s+/g, BREAK) || BREAK : text];
  }

  private part(part: WordPart): string {
    switch (part.type) {
      case 'Literal':
      case 'SingleQuoted':
      case 'AnsiCQuoted':
        return part.value;
      case 'Glob':
        return part.text;
      case 'DoubleQuoted':
      case 'LocaleString':
        return this.quoted(part.parts);
      case 'SimpleExpansion':
        return this.variable(part.text.slice(1)) ?? HOLE;
      case 'ParameterExpansion':
        return this.parameter(part);
      case 'CommandExpansion':
        return this.outputOf(part.script);
      case 'ProcessSubstitution':
        return `/dev/fd/${HOLE}`;
      default:
        return HOLE;
    }
  }

  private parameter({ parameter, prefix, index, operation }: ParameterExpansionPart): string {
    const value = prefix || index ? HOLE : this.variable(parameter);
    if (!operation) return value ?? HOLE;
    const isDefault = operation.type === 'Default' && /[-=?]$/.test(operation.operator);
    return isDefault ? value || this.text(operation.operand) : HOLE;
  }

  /** The few commands that people use to name a folder. */
  private outputOf(script: ParsedScript | undefined): string {
    const [statement, ...more] = script?.commands ?? [];
    const command = statement?.command;
    if (more.length > 0 || command?.type !== 'Command' || !command.name || command.prefix.length > 0) return HOLE;
    const argv = [command.name, ...command.args].flatMap((word) => (word.type === 'Word' ? this.fields(word) : HOLE));
    const [program, operand = '', ...others] = argv;
    const { cwd } = this.state;
    if (argv.some(hasHole) || hasHole(cwd)) return HOLE;
    if (argv.join(' ') === 'git rev-parse --show-toplevel') return this.surroundings.rootOf(cwd) ?? HOLE;
    if (others.length > 0) return HOLE;
    if (program === 'pwd') return cwd;
    if (program === 'mktemp' && /^(-d)?$/.test(operand)) return `${this.variable('TMPDIR') ?? '/tmp'}/tmp.new`;
    if (operand.startsWith('-')) return HOLE;
    if (program === 'dirname') return path.dirname(operand);
    return program === 'realpath' ? pathFrom(cwd, operand) : HOLE;
  }
}

/** A variable that holds the arguments of a function or script, as `"$@"` gives them. */
export const allArguments = (args: readonly string[]): string => `${BREAK}${args.join(BREAK)}`;
