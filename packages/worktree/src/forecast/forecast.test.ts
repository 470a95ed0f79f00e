import { readdir } from 'node:fs/promises';
import { commitFiles, createRemote, git, temporaryFolder } from '@slipway/testkit/repositories';
import fc from 'fast-check';
import { afterAll, expect, test, vi } from 'vitest';
import { Clone } from '../clone/clone.ts';
import { Git } from '../git.ts';
import { projectFolders } from '../layout.ts';
import { Forecaster } from './forecast.ts';
import { locateConflicts, parseMerges } from './merge-output.ts';

const numbered = (changes = {}) =>
  `${Array.from({ length: 30 }, (_, at) => changes[at + 1] ?? `line ${at + 1}`).join('\n')}\n`;
const ODD = 'odd "näme"\n.txt';

const { remote, checkout } = await createRemote({
  'a.txt': numbered(),
  'b.txt': numbered(),
  gone: 'x\n',
  logo: 'a\0',
  [ODD]: 'x\n',
});
const clone = await Clone.open(projectFolders(await temporaryFolder(), 'shop'));
afterAll(() => clone.close());

async function commitOn(base, files) {
  await git(checkout, 'checkout', '--quiet', '--detach', base);
  return commitFiles(checkout, files, 'Change');
}
async function forecast(heads, { tip = 'main', forecaster = new Forecaster(clone) } = {}) {
  const refspecs = [tip, ...Object.values<string>(heads)].map((commit, index) => `+${commit}:refs/heads/b${index}`);
  await git(checkout, 'push', '--quiet', 'origin', ...refspecs);
  const { branches } = await clone.fetch({ remote, credential: null });
  const target = { name: 'main', tip: branches.get('b0') };
  const results = await forecaster.forecast(Object.entries(heads).map(([key, head]) => ({ key, head, target })));
  return Object.fromEntries(results.map(({ key, conflicts }) => [key, conflicts]));
}
const withTicket = (key, ...files) => ({ kind: 'ticket', with: key, files, moreFiles: 0 });

test("a conflict is placed in each ticket's own lines, and changes that merge are no conflict", async () => {
  const found = await forecast({
    A: await commitOn('main', { 'a.txt': numbered({ 2: 'two\nmore\nlines', 20: 'A\n=======\nA' }) }),
    B: await commitOn('main', { 'a.txt': numbered({ 20: 'B' }) }),
    C: await commitOn('main', { 'a.txt': numbered({ 10: 'C' }), 'b.txt': numbered({ 20: 'C' }) }),
  });
  expect(found).toEqual({
    A: [withTicket('B', { path: 'a.txt', kind: 'content', lines: [{ from: 22, to: 24 }] })],
    B: [withTicket('A', { path: 'a.txt', kind: 'content', lines: [{ from: 20, to: 20 }] })],
    C: [],
  });
});

test('every kind of conflict is named, and nothing is left in the clone', async () => {
  const heads = {
    A: await commitOn('main', { gone: null, logo: 'b\0', new: 'A\n', thing: 'A\n', [ODD]: 'A\n' }),
    B: await commitOn('main', { gone: 'y\n', logo: 'c\0', new: 'B\n', [ODD]: 'B\n' }),
    C: await commitOn('main', { 'thing/inside': 'C\n' }),
  };
  const { A } = await forecast(heads);
  const kinds = A.map((conflict) => [
    conflict.with,
    Object.fromEntries(conflict.files.map(({ path, kind }) => [path, kind])),
  ]);
  expect(kinds).toEqual([
    ['B', { gone: 'modify/delete', logo: 'binary', new: 'add/add', [ODD]: 'content' }],
    ['C', { thing: 'file/directory' }],
  ]);
  const before = await clone.git.text(['count-objects']);
  await forecast(heads);
  expect(await clone.git.text(['count-objects'])).toBe(before);
  expect(await readdir(clone.folders.staging)).toEqual([]);
});

test('a conflict with the target is not blamed on a ticket that was cut later', async () => {
  const tip = await commitOn('main', { 'a.txt': numbered({ 5: 'main' }) });
  const heads = {
    OLD: await commitOn('main', { 'a.txt': numbered({ 5: 'old' }), 'b.txt': numbered({ 1: 'old' }) }),
    NEW: await commitOn(tip, { 'b.txt': numbered({ 30: 'new' }) }),
  };
  const files = [{ path: 'a.txt', kind: 'content', lines: [{ from: 5, to: 5 }] }];
  expect(await forecast(heads, { tip })).toEqual({
    OLD: [{ kind: 'target', with: 'main', files, moreFiles: 0 }],
    NEW: [],
  });
});

test('after a hand-off, only the merges that it takes part in are tried again', async () => {
  const forecaster = new Forecaster(clone);
  const change = (text) => commitOn('main', { 'a.txt': numbered({ 7: text }) });
  const heads = {
    A: await change('A'),
    B: await change('B'),
    C: await change('C'),
    D: await commitOn('main', { d: 'D' }),
  };
  await forecast(heads, { forecaster });
  const C = await commitOn(heads.C, { 'a.txt': numbered({ 25: 'C' }) });

  const attempts = vi.spyOn(Git.prototype, 'attempt');
  const found = await forecast({ ...heads, C }, { forecaster });
  const merges = attempts.mock.calls
    .filter(([args]) => args[0] === 'merge-tree')
    .flatMap(([, { input }]) => input.trim().split('\n'));
  attempts.mockRestore();
  expect(merges).toEqual([`${C} ${await git(checkout, 'rev-parse', 'main')}`, `${heads.A} ${C}`, `${heads.B} ${C}`]);
  expect(Object.values(found).map((conflicts) => conflicts.map((one) => one.with))).toEqual([['B'], ['A'], [], []]);
});

test("git's output is parsed whatever the paths look like", () => {
  const path = fc.oneof(fc.constantFrom('0', '1', '2', 'CONFLICT (contents)'), fc.string({ minLength: 1 }));
  fc.assert(
    fc.property(fc.array(fc.uniqueArray(path, { maxLength: 3 })), (merges) => {
      const messagesOf = (name) => [
        '1',
        name,
        'Auto-merging',
        'Auto-merging\n',
        '1',
        name,
        'CONFLICT (contents)',
        'CONFLICT (content): x\n',
      ];
      const fields = merges.flatMap((paths) =>
        paths.length === 0 ? ['1', 'tree', ''] : ['0', 'tree', ...paths, '', ...paths.flatMap(messagesOf), ''],
      );
      expect(parseMerges(fields).map(({ files }) => files.map((file) => file.path))).toEqual(merges);
    }),
    { seed: 8 },
  );
});

test("the lines of a conflict are those of each side's text, with either line ending", () => {
  const hunk = fc.record({
    ours: fc.integer({ min: 1, max: 3 }),
    theirs: fc.integer({ min: 1, max: 3 }),
    cleanlyAdded: fc.nat(3),
  });
  fc.assert(
    fc.property(fc.array(hunk, { maxLength: 5 }), fc.constantFrom('\n', '\r\n'), (hunks, ending) => {
      const [merged, own, expected] = [[], { ours: [], theirs: [] }, { ours: [], theirs: [] }];
      for (const [index, sizes] of hunks.entries()) {
        const linesOf = (name) => Array.from({ length: sizes[name] }, (_, at) => `${name} ${index} ${at}`);
        own.theirs.push(...linesOf('cleanlyAdded'));
        merged.push(
          ...linesOf('cleanlyAdded'),
          '}',
          '<<<<<<< a',
          ...linesOf('ours'),
          '=======',
          ...linesOf('theirs'),
          '>>>>>>> b',
        );
        for (const side of ['ours', 'theirs']) {
          expected[side].push({ from: own[side].push('}') + 1, to: own[side].push(...linesOf(side)) });
        }
      }
      const versions = { ours: own.ours.join(ending), theirs: own.theirs.join(ending) };
      expect(locateConflicts(merged.join(ending), { ours: 'a', theirs: 'b' }, versions, 10)).toEqual(expected);
    }),
    { seed: 8 },
  );
});
