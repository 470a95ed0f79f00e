import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { temporaryFolder } from '@slipway/testkit/repositories';
import { expect, test } from 'vitest';
import { readOwnerSettings } from './owner-settings.ts';

const home = await temporaryFolder();
for (const skill of ['skills/a', 'skills/b', 'other/a']) {
  await mkdir(path.join(home, skill), { recursive: true });
  await writeFile(path.join(home, skill, 'SKILL.md'), '');
}

async function read(text: string) {
  await writeFile(path.join(home, 'runner.yml'), text.replaceAll('@', home));
  return readOwnerSettings(home);
}

test.each([
  ['@/skills', ['a', 'b']],
  ['@/skills/a/', ['a']],
  ['[@/skills/b/SKILL.md, @/skills/b]', ['b']],
])('skills: %s', async (value, names) => {
  expect((await read(`skills: ${value}`)).skills).toEqual(names.map((name) => path.join(home, 'skills', name)));
});

test.each([
  ['skills: @', 'holds no SKILL.md'],
  ['skills: [@/skills, @/other]', 'second skill called a'],
  ['instructions: @/skills', 'is not a file'],
  ['mounts: @/gone', 'does not exist'],
  ['\nmounts: tools', 'line 2'],
])('%j is refused with its cause', (text, cause) => expect(read(text)).rejects.toThrow(cause));

test('a keyword in another case is not taken for a name', async () => {
  expect((await read('people: Everyone')).people).toBe('everyone');
  expect((await read('people: Ann')).people).toEqual(['ann']);
});

test('a file that Windows PowerShell wrote is read', async () => {
  await writeFile(path.join(home, 'runner.yml'), '\uFEFFslots: 3\r\n', 'utf16le');
  expect((await readOwnerSettings(home)).slots).toBe(3);
});
