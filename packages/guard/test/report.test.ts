import fc from 'fast-check';
import { expect, it } from 'vitest';
import { forEachLine } from '../src/report/lines.ts';
import { recordOpen } from '../src/report/opens.ts';
import { findOverlaps } from '../src/report/overlaps.ts';
import { makeReport } from '../src/report/report.ts';
import { createMachine, write } from './machine.ts';

const at = (second) => new Date(2027, 0, 5, 12, 0, second);
let calls = 0;

function claude(sessionId, cwd, [start, end], { name = 'Bash', result = 'ok', id = `toolu_${calls++}` } = {}) {
  const line = (second, block) =>
    JSON.stringify({ timestamp: at(second), sessionId, cwd, message: { content: [block] } });
  return `${line(start, { type: 'tool_use', id, name })}\n${line(end, { type: 'tool_result', tool_use_id: id, content: result })}\n`;
}

function codex(id, cwd, [start, end]) {
  const line = (second, type, payload) => `${JSON.stringify({ timestamp: at(second), type, payload })}\n`;
  return (
    line(0, 'session_meta', { id, cwd }) +
    line(start, 'response_item', { type: 'function_call', call_id: id, name: 'exec_command' }) +
    line(end, 'response_item', { type: 'function_call_output', call_id: id, output: 'ok' })
  );
}

async function reportOn(makeLogs) {
  const machine = await createMachine();
  const logs = await makeLogs(machine.primary, machine);
  logs.forEach((text, index) => write(`${machine.root}/logs/${index}/log.jsonl`, text));
  return { ...(await makeReport(machine.home, [`${machine.root}/logs`, `${machine.root}/missing`])), ...machine };
}

it('counts a pair once for each day on which its calls overlapped, across both agents', async () => {
  const tomorrow = 86_400;
  const { days, primary } = await reportOn((here) => [
    claude('a', here, [0, 10]) + claude('a', here, [20, 30]) + claude('a', here, [tomorrow, tomorrow + 5]),
    claude('b', `${here}/src`, [5, 25]) + claude('b', here, [tomorrow + 1, tomorrow + 2]),
    codex('c', here, [28, 40]),
  ]);
  expect(days).toMatchObject([
    { repository: primary, day: '2027-01-05', sessions: 3, toolCalls: 4, pairs: 2 },
    { repository: primary, day: '2027-01-06', sessions: 2, toolCalls: 2, pairs: 1 },
  ]);
});

it.each([
  ['takes turns with it', (here) => claude('b', here, [0, 10]) + claude('b', here, [20, 30])],
  ['is in a worktree', (_, { addWorktree }) => claude('b', addWorktree('task'), [0, 30])],
  ['was in a worktree that is gone', (here) => claude('b', `${here}/.claude/worktrees/x/src`, [0, 30])],
  ['is its subagent', (here) => claude('a', here, [0, 30])],
  ['is a fork with its history', (here) => claude('b', here, [10, 20], { id: 'first' })],
  ['waits for a person', (here) => claude('b', here, [0, 30], { name: 'AskUserQuestion' })],
  ['was refused', (here) => claude('b', here, [0, 30], { result: 'PreToolUse:Bash hook error: Slipway guard: No.' })],
])('counts no pair for an agent that %s', async (_, other) => {
  const { days } = await reportOn((here, machine) => [
    claude('a', here, [10, 20], { id: 'first' }),
    other(here, machine),
  ]);
  expect(days).toMatchObject([{ pairs: 0 }]);
});

it('survives cut-off lines, stray bytes and other layouts', async () => {
  const report = await reportOn((here) => [
    `${claude('a', here, [0, 1]).slice(0, -30)}\n\0\0\n["tool_use"]\n${claude('a', here, [5, 9])}${claude('a', here, [20, 21]).slice(0, -9)}`,
    `\ufeff${claude('b', here, [6, 7]).replaceAll('\n', '\r\n').replaceAll('":', '": ')}`,
  ]);
  expect(report).toMatchObject({ days: [{ toolCalls: 2, pairs: 1 }], logs: 2, skippedLines: 2 });
});

it('gives the share of layers that were copied', async () => {
  const { days } = await reportOn(async (repository, { home, addWorktree }) => {
    const tree = addWorktree('task');
    for (const method of ['copy', 'reflink', 'overlay', 'setup', null])
      await recordOpen(home, { at: +at(0), repository, tree, method });
    return [];
  });
  expect(days).toMatchObject([{ worktrees: 5, copyFallbackRate: 0.25 }]);
});

it('finds the same pairs as comparing every two calls', () => {
  const span = fc
    .tuple(fc.constantFrom('a', 'b', 'c', 'd'), fc.nat(40), fc.nat(6))
    .map(([session, start, length]) => ({ session, start, end: start + length }));
  const property = fc.property(fc.array(span), (spans) => {
    const found = new Set();
    findOverlaps(spans, (pair) => found.add(pair.join('')));
    const overlap = (a, b) => a.session < b.session && a.start < b.end && b.start < a.end;
    expect(found).toEqual(
      new Set(spans.flatMap((a) => spans.filter((b) => overlap(a, b)).map((b) => a.session + b.session))),
    );
  });
  fc.assert(property, { seed: 10, numRuns: 500 });
});

it('splits lines wherever the chunks end, and drops only those that are too long', async () => {
  const property = fc.asyncProperty(fc.array(fc.string({ unit: fc.constantFrom('a', 'b', '\n') })), async (chunks) => {
    const lines = [];
    await forEachLine(
      chunks.map((chunk) => Buffer.from(chunk)),
      (line) => lines.push(line?.toString()),
      5,
    );
    expect(lines).toEqual(
      chunks
        .join('')
        .split('\n')
        .filter(Boolean)
        .map((line) => (line.length > 5 ? undefined : line)),
    );
  });
  await fc.assert(property, { seed: 10 });
});
