import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { chatgptLogin } from '@slipway/testkit/agent-clis';
import { temporaryFolder } from '@slipway/testkit/repositories';
import { expect, test, vi } from 'vitest';
import { findCredentials } from './credentials.ts';
import { whyNotReady } from './readiness.ts';

async function find(stored: string, env = {}) {
  const folder = await temporaryFolder();
  for (const name of ['.credentials.json', 'auth.json']) await writeFile(path.join(folder, name), stored);
  for (const name of ['claude', 'codex', 'gemini']) await writeFile(path.join(folder, name), '', { mode: 0o755 });
  vi.stubEnv('PATH', folder);
  return findCredentials({ CLAUDE_CONFIG_DIR: folder, CODEX_HOME: folder, ...env });
}
const claude = (expiresAt: number) => JSON.stringify({ claudeAiOauth: { accessToken: 'stored', expiresAt } });
const inAnHour = Date.now() + 3_600_000;

test('for Claude Code, a key comes before a token, and a token before the stored login', async () => {
  const token = { CLAUDE_CODE_OAUTH_TOKEN: 'token' };
  const withKey = await find(claude(inAnHour), { ...token, ANTHROPIC_API_KEY: 'key\r\n' });
  expect([withKey.keys.anthropic?.headers, withKey.logins['claude-code']]).toEqual([{ 'x-api-key': 'key' }, undefined]);
  expect((await find(claude(inAnHour), token)).logins['claude-code']?.token).toBe('token');
  expect((await find(claude(inAnHour))).logins['claude-code']?.token).toBe('stored');
});

test('a key that Codex has stored goes to the gateway, and of a login only the access token is taken', async () => {
  expect((await find('{"OPENAI_API_KEY":"stored"}')).keys.openai?.headers).toEqual({ authorization: 'Bearer stored' });
  const { file, token } = chatgptLogin(inAnHour);
  const credentials = await find(file);
  expect(credentials.logins.codex).toMatchObject({ token, baseUrl: 'https://chatgpt.com/backend-api/codex' });
  expect(JSON.stringify(credentials)).not.toContain('renewal');
  expect(whyNotReady('codex', credentials)).toBeUndefined();
  expect((await find(file, { OPENAI_API_KEY: 'key' })).logins.codex).toBeUndefined();
});

test.each([
  ['claude-code', claude(1), /expired/],
  ['codex', chatgptLogin(1000).file, /expired/],
  ['claude-code', '{', /signed out.*ANTHROPIC_API_KEY/],
  ['codex', '{', /signed out.*OPENAI_API_KEY.*codex login/],
  ['gemini', '', /no API key.*GEMINI_API_KEY/],
  ['opencode', '', /not installed.*opencode-ai/],
] as const)('%s says why it cannot run (%#)', async (name, stored, words) => {
  const problem = whyNotReady(name, await find(stored));
  expect(`${problem?.message} ${problem?.nextStep}`).toMatch(words);
});
