import { readFileSync, symlinkSync } from 'node:fs';
import { shellQuote } from '@slipway/system/shell';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { effectsOf } from '../src/hook/call.ts';
import { readCommand } from '../src/shell/read-command.ts';
import { createMachine, shell } from './machine.ts';

const { primary, addWorktree, hook } = await createMachine();
const worktree = addWorktree('task');
symlinkSync(primary, `${worktree}/to-primary`);
symlinkSync(`${primary}/new.txt`, `${worktree}/dangling`);
const filled = (text) => text.replaceAll('@P', primary).replaceAll('@W', worktree);
const verdictOn = (command) => hook({ cwd: worktree, ...shell(filled(command)) });

const table = [];
let expected;
for (const line of readFileSync(new URL('commands.txt', import.meta.url), 'utf8').split('\n')) {
  const [, kind, words = ''] = /^\[(allow|warn|deny) ?(.*)\]$/.exec(line) ?? [];
  if (kind) expected = { kind, words };
  else if (line.startsWith('|')) table.at(-1).command += `\n${line.slice(2)}`;
  else if (line && !line.startsWith('#')) table.push({ ...expected, command: line });
}
const commandsTo = (kind) => table.filter((row) => row.kind === kind).map(({ command }) => command);

it('has a table of everyday and of harmful commands', () => {
  expect(commandsTo('allow').length).toBeGreaterThan(100);
  expect(commandsTo('deny').length).toBeGreaterThan(100);
});

it.each(table)('$kind: $command', ({ kind, words, command }) => {
  expect(verdictOn(command)).toEqual({ kind, text: expect.stringContaining(filled(words)) });
});

it('lets an agent with no worktree run all of them in a checkout that is not protected', () => {
  const stopped = table.filter(
    ({ command }) => hook({ cwd: primary, session_id: 'alone', ...shell(filled(command)) }).text,
  );
  expect(stopped).toEqual([]);
});

it('gives the same verdict however a command is wrapped', () => {
  const wrappers = [
    (command) => `(\n${command}\n)`,
    (command) => `bash -c ${shellQuote(command)}`,
    (command) => `eval ${shellQuote(command)}`,
    (command) => `echo "$(\n${command}\n)"`,
    (command) => `if npm test; then\n${command}\nfi`,
    (command) => `for round in 1; do\n${command}\ndone 2>&1 | tail`,
  ];
  // A subshell that only changes its folder does no harm.
  const rows = fc.constantFrom(
    ...table.filter(({ command, words }) => command !== 'cd @P' && !words.includes('separate')),
  );
  const property = fc.property(
    rows,
    fc.array(fc.constantFrom(...wrappers), { maxLength: 3 }),
    ({ command, kind }, chosen) => {
      expect(verdictOn(chosen.reduce((text, wrap) => wrap(text), command)).kind).toBe(kind);
    },
  );
  fc.assert(property, { seed: 10, numRuns: 400 });
});

it('reads any text without a fault', () => {
  const pieces = [
    ...'"\'`$(){}[]<>|&;\\\n *~#='.split(''),
    'git ',
    'cd ',
    '-C ',
    'for ',
    'do ',
    'done',
    '<<E',
    'eval ',
    'x',
    '__proto__',
    'env ',
  ];
  const surroundings = { cwd: '/', env: {}, rootOf: () => undefined };
  const property = fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 30 }), (parts) =>
    readCommand(parts.join(''), surroundings).every(
      (effect) => !('path' in effect) || ['/', '\0'].includes(effect.path[0]),
    ),
  );
  fc.assert(property, { seed: 10, numRuns: 2000 });
});

it('takes a long script, and refuses one past its limits', () => {
  expect(verdictOn('test -f a && x=1 || cd .; git status\n'.repeat(1000)).kind).toBe('allow');
  expect(verdictOn(`cat > big <<'E'\n${'line\n'.repeat(100_000)}E`).kind).toBe('allow');
  expect(verdictOn(`echo ${'x'.repeat(1_000_000)}`).text).toContain('longer than');
  expect(verdictOn(`${'for a in 1 2 3 4 5 6 7 8 9; do '.repeat(9)} x=1; ${'done; '.repeat(9)}`).text).toContain(
    'too many',
  );
});

it.each([
  ['wrappers', `${'env '.repeat(20_000)}rm @P/src/index.ts`, 'nested too deeply'],
  ['definitions', `${'f() '.repeat(50_000)}{ :; }; rm @P/src/index.ts`, 'too large'],
  ['brackets', `${'['.repeat(900_000)}; rm @P/src/index.ts`, '@P'],
])('denies a command behind a flood of %s', (_, command, words) => {
  expect(verdictOn(command)).toMatchObject({ kind: 'deny', text: expect.stringContaining(filled(words)) });
});

it('finds the files that a patch names, whatever lies between them', () => {
  const filler = fc.constantFrom('', ' ', '+ *** Add File: no', '@@', '-*** ', '\r');
  const header = fc.tuple(
    fc.constantFrom('', ' ', '\t'),
    fc.constantFrom('Add File', 'Update File', 'Delete File', 'Move to'),
    fc.stringMatching(/^[a-z]([a-z *:]{0,8}[a-z])?$/),
    fc.constantFrom('', ' ', '\r'),
  );
  const filesOf = (command) =>
    effectsOf({ tool: 'apply_patch', input: { command }, cwd: '/w' }, { env: {} }).map(({ path }) => path);
  const property = fc.property(fc.array(fc.tuple(header, fc.array(filler)), { minLength: 1 }), (parts) => {
    const lines = parts.flatMap(([[indent, verb, name, end], rest]) => [
      `${indent}*** ${verb}: ${name}${end}`,
      ...rest,
    ]);
    expect(filesOf(lines.join('\n'))).toEqual(parts.map(([[, , name]]) => `/w/${name}`));
  });
  fc.assert(property, { seed: 10 });
  const blank = ' '.repeat(1_000_000);
  expect(filesOf(`${'\n'.repeat(1_000_000)}x\n*** Add File: a${blank}b`)).toHaveLength(1);
});
