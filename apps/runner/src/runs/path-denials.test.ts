import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { openSandboxes } from '@slipway/sandbox/open-sandboxes';
import { temporaryFolder } from '@slipway/testkit/repositories';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { findPathDenials } from './path-denials.ts';

it('explains complaints about what the sandbox withholds, and no others', async () => {
  const [data, checkout] = await Promise.all([temporaryFolder(), temporaryFolder()]);
  const sandboxes = await openSandboxes({ folder: await temporaryFolder(), env: {}, mounts: [], privateHosts: [] });
  const stepsFor = (text: string) =>
    findPathDenials(text, { sandboxes, hidden: () => [checkout] }).map(({ nextStep }) => nextStep);
  for (const folder of [data, checkout]) await writeFile(path.join(folder, 'file'), '');

  expect(stepsFor(`cat: ${data}/file: No such file or directory`)).toEqual([expect.stringContaining('`mounts`')]);
  expect(stepsFor(`/bin/sh: 1: ${data}/file: not found`)).toEqual([expect.stringContaining('`mounts`')]);
  expect(stepsFor(`ENOENT: open '${checkout}/file'`)).toEqual([expect.stringContaining('.worktreeinclude')]);
  expect(stepsFor("touch: cannot touch '/usr/new': Read-only file system")).toEqual([
    expect.stringContaining('writes only'),
  ]);
  expect(stepsFor(`cat: ${data}/missing: No such file or directory\n/usr/bin/env: x: not found\n${data}/file`)).toEqual(
    [],
  );
});

it('names the last path of a complaint, however it is quoted and whatever lines are around it', () => {
  const files = fc.stringMatching(/^\/opt(\/[\w.@+-]{1,8}){1,4}$/);
  const quotes = fc.constantFrom(['', ''], ["'", "'"], ['"', '"'], ['‘', '’'], ['`', "'"], ['(', ')']);
  fc.assert(
    fc.property(files, quotes, fc.string(), (file, [open, close], noise) => {
      const text = `${noise}\n/usr/bin/touch: ${open}${file}${close}: Read-only file system\n${noise}`;
      expect(findPathDenials(text, {})).toMatchObject([{ text: `The sandbox may not write ${file}.` }]);
    }),
    { seed: 1 },
  );
});
