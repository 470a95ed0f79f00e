import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { temporaryFolder } from '@slipway/testkit/repositories';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { learnIncludedSecrets } from './included-files.ts';

const folder = await temporaryFolder();
await mkdir(path.join(folder, 'given/included'), { recursive: true });

async function secretsIn(text) {
  const found = new Set();
  await writeFile(path.join(folder, 'given/included/file'), text);
  await learnIncludedSecrets(folder, ['file'], { add: (_, secret) => found.add(secret) });
  return found;
}

test('a secret is found however its assignment is spelled, and a plain value is not', async () => {
  const form = fc.constantFrom('N=V', 'export N="V"', "N = 'V'", '  N: V', '"N": "V",', '//example.com/:N=V');
  const secret = fc.stringMatching(/^[a-z][\w.+/-]{7,30}$/);
  const property = fc.asyncProperty(form, secret, fc.constantFrom('\n', '\r\n'), async (line, value, end) => {
    const assign = (name, text) => line.replace('N', name).replace(/V(?=\W*$)/, text);
    expect([...(await secretsIn([assign('MODE', 'development'), assign('API_TOKEN', value)].join(end)))]).toEqual([
      value,
    ]);
  });
  await fc.assert(property, { seed: 1, numRuns: 50 });
});

test('a file with a long run of hexadecimal digits is read', async () => {
  expect(await secretsIn(`${'0f'.repeat(500_000)}\nTOKEN=long-enough`)).toEqual(new Set(['long-enough']));
});
