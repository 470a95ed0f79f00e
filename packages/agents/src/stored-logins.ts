import { homedir } from 'node:os';
import path from 'node:path';
import { readTextIfExists } from '@slipway/system/files';
import { runProgram } from '@slipway/system/processes';
import { z } from 'zod';

/** Only the access token is taken: a sandbox that renewed a login would sign the owner out, and could keep it for good. */
export interface StoredLogin {
  token: string;
  accountId?: string;
  /** In milliseconds since the epoch. */
  expiresAt: number | undefined;
}

const inHome = (env: NodeJS.ProcessEnv, name: string): string => path.join(env.HOME ?? homedir(), name);

const claudeSchema = z.object({
  claudeAiOauth: z.object({ accessToken: z.string().min(1), expiresAt: z.number().nullish() }),
});

/** Throws if there is none. */
export async function readClaudeLogin(env: NodeJS.ProcessEnv): Promise<StoredLogin> {
  const file = path.join(env.CLAUDE_CONFIG_DIR ?? inHome(env, '.claude'), '.credentials.json');
  const keychain = ['security', 'find-generic-password', '-s', 'Claude Code-credentials', '-w'];
  const text = (await readTextIfExists(file)) ?? (process.platform === 'darwin' ? await runProgram(keychain) : '');
  const { accessToken, expiresAt } = claudeSchema.parse(JSON.parse(text)).claudeAiOauth;
  return { token: accessToken, expiresAt: expiresAt ?? undefined };
}

const codexSchema = z.object({
  OPENAI_API_KEY: z.string().nullish(),
  tokens: z.object({ access_token: z.string(), account_id: z.string() }).nullish(),
});
const claimsSchema = z.object({ exp: z.number() });

/** `codex login` stores either an API key or a ChatGPT login. Throws if there is neither. */
export async function readCodexLogin(env: NodeJS.ProcessEnv): Promise<{ key?: string; login?: StoredLogin }> {
  const text = await readTextIfExists(path.join(env.CODEX_HOME ?? inHome(env, '.codex'), 'auth.json'));
  const { OPENAI_API_KEY: key, tokens } = codexSchema.parse(JSON.parse(text ?? ''));
  if (!tokens) return { key: key ?? undefined };
  const claims = Buffer.from(tokens.access_token.split('.')[1] ?? '', 'base64url').toString();
  const expiresAt = claimsSchema.parse(JSON.parse(claims)).exp * 1000;
  return { login: { token: tokens.access_token, accountId: tokens.account_id, expiresAt } };
}
