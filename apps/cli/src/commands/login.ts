import { mkdir, rm } from 'node:fs/promises';
import type { Session } from '@slipway/contract/api/auth';
import type { ApiToken } from '@slipway/contract/api/people';
import { SlipwayError } from '@slipway/contract/errors';
import { checkServerUrl } from '@slipway/runner/connection/credential';
import { writePrivateFile } from '@slipway/system/files';
import { slipwayHome } from '@slipway/system/home';
import type { Command } from 'commander';
import { api, clientOf, findAddress, loginFile } from '../connection.ts';
import { readText, wholeNumber } from '../input.ts';
import { note, show, table } from '../output.ts';
import { minute } from '../render/time.ts';

export function addLoginCommands(program: Command): void {
  program
    .command('login <url>')
    .description("use a team's Slipway from this terminal, with a token read from standard input")
    .option('--allow-http', 'send the token unencrypted to another machine')
    .action(logIn);
  program
    .command('logout')
    .description('forget the token that `login` stored')
    .action(async () => {
      await rm(loginFile(), { force: true });
      await show({}, () => 'This machine no longer has the token. Revoke it on your account page.');
    });
  program
    .command('whoami')
    .description('show which Slipway commands go to, and as whom')
    .action(async () => show({ ...(await api('GET /session')), url: findAddress().url }, renderSession));

  const token = program.command('token').description('manage your API tokens');
  token
    .command('create <name>')
    .description('print a new token that acts as you')
    .option('--days <number>', 'how long it lasts, or 0 for until it is revoked (default: 90)', wholeNumber(0, 3650))
    .action(async (name: string, { days }: { days?: number }) =>
      show(await api('POST /tokens', { body: { name, days: days === 0 ? null : days } }), (made) => made.token),
    );
  token
    .command('list')
    .description('list your tokens')
    .action(async () => show(await api('GET /tokens'), renderTokens));
  token
    .command('revoke <id>')
    .description('revoke one of your tokens')
    .action(async (id: string) => show(await api('DELETE /tokens/:id', { params: { id } }), () => 'Revoked.'));
}

async function logIn(given: string, { allowHttp = false }: { allowHttp?: boolean }): Promise<void> {
  const url = checkServerUrl(given, { allowHttp });
  await clientOf({ url, token: '' })('GET /sign-in-methods');
  const token = (await (process.stdin.isTTY ? askForToken(url) : readText('-'))).trim();
  if (!/^[\w-]+$/.test(token)) {
    const nextStep = `Make one at ${url}/settings/account, and paste all of it.`;
    throw new SlipwayError({ code: 'bad-token', message: 'That is not a Slipway token.', nextStep });
  }
  const session = await clientOf({ url, token })('GET /session');
  await mkdir(slipwayHome(), { recursive: true, mode: 0o700 });
  await writePrivateFile(loginFile(), `${JSON.stringify({ url, token })}\n`);
  await show({ ...session, url }, renderSession);
}

async function askForToken(url: string): Promise<string> {
  await note(`Make a token at ${url}/settings/account, paste it here, and press Enter. It is not shown.`);
  const { createInterface } = await import('node:readline/promises');
  // A terminal with no output takes the keys without echoing them.
  const terminal = createInterface({ input: process.stdin, terminal: true });
  try {
    for await (const line of terminal) return line;
    return '';
  } finally {
    terminal.close();
  }
}

const renderSession = ({ user, role, url }: Session & { url: string }): string =>
  `Signed in to ${url} as ${user} (${role}).`;

function renderTokens(tokens: ApiToken[]): string {
  if (tokens.length === 0) return 'No tokens. `slipway token create NAME` makes one.';
  const rows = tokens.map(({ id, name, usedAt, expiresAt }) => [
    id,
    name,
    usedAt ? minute(usedAt) : 'never',
    expiresAt ? minute(expiresAt) : 'revoked',
  ]);
  return table([['ID', 'NAME', 'LAST USED', 'UNTIL'], ...rows]);
}
