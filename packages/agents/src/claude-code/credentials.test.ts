import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { temporaryFolder } from '@slipway/testkit/repositories';
import { expect, test } from 'vitest';
import { findModelCredential } from './credentials.ts';

async function find(stored: string, env = {}) {
  const folder = await temporaryFolder();
  await writeFile(path.join(folder, '.credentials.json'), stored);
  return findModelCredential({ CLAUDE_CONFIG_DIR: folder, ...env });
}
const login = (expiresAt: number) => JSON.stringify({ claudeAiOauth: { accessToken: 'stored', expiresAt } });
const valid = login(Date.now() + 3_600_000);

test('a key comes before a token, and a token before the stored login', async () => {
  const token = { CLAUDE_CODE_OAUTH_TOKEN: 'token' };
  expect(await find(valid, { ...token, ANTHROPIC_API_KEY: 'key' })).toMatchObject({ kind: 'key', secret: 'key' });
  expect(await find(valid, token)).toMatchObject({ kind: 'login', secret: 'token' });
  expect(await find(valid)).toMatchObject({ kind: 'login', secret: 'stored' });
});

test('a login that is expired or damaged counts as none', async () => {
  expect(await find(login(1))).toEqual({ kind: 'none', cause: expect.stringContaining('expired') });
  expect(await find('{')).toEqual({ kind: 'none', cause: expect.stringContaining('signed out') });
});
