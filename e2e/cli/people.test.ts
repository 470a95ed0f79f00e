import { stat } from 'node:fs/promises';
import path from 'node:path';
import { createClient } from '@slipway/contract/client';
import { createCli, startListening } from '@slipway/testkit/slipway';
import { expect, onTestFinished, test } from 'vitest';

test('a member logs in from a machine of their own, until they are disabled', async () => {
  const server = await startListening(['serve', '--port', '0'], {});
  onTestFinished(() => server.stop());
  const { url } = await server.json('people', 'invite', 'mel@example.com');

  let cookie = '';
  const browser = createClient({
    url: server.url,
    async fetch(to, init) {
      const response = await fetch(to, { ...init, headers: { ...init.headers, cookie } });
      cookie ||= response.headers.getSetCookie()[0].split(';')[0];
      return response;
    },
  });
  await browser('POST /invitations/accept', { body: { code: url.split('#')[1], password: 'correct horse battery' } });
  const { token } = await browser('POST /tokens', { body: { name: 'laptop' } });

  const mel = await createCli();
  const login = await mel.cliWith({ input: `${token}\n` }, 'login', `${server.url}/`);
  expect(login.stdout, login.stderr).toBe(`Signed in to ${server.url} as mel (member).`);
  expect((await stat(path.join(mel.home, 'login.json'))).mode & 0o777).toBe(0o600);
  expect(await mel.json('token', 'list')).toMatchObject([{ name: 'laptop' }]);
  expect(await mel.json('people', 'list')).toMatchObject({ error: { code: 'forbidden' } });

  expect(await server.json('people', 'disable', 'mel')).toMatchObject({ disabled: true });
  expect(await mel.json('whoami')).toMatchObject({ error: { code: 'unauthorized' } });
  expect((await server.cli('audit')).stdout).toMatch(
    /admin +changed a person +Done +127.0.0.1 +name: mel, disabled: true/,
  );
});
