import { homedir } from 'node:os';
import path from 'node:path';
import { readTextIfExists } from '@slipway/system/files';
import { runProgram } from '@slipway/system/processes';
import { z } from 'zod';

export type ModelCredential =
  | { kind: 'key'; secret: string; headers: Record<string, string>; baseUrl: string }
  | { kind: 'login'; secret: string; baseUrl: string | undefined }
  | { kind: 'none'; cause: string };

export const ANTHROPIC_API = 'https://api.anthropic.com';

const loginSchema = z.object({ claudeAiOauth: z.object({ accessToken: z.string(), expiresAt: z.number().nullish() }) });

async function readStoredLogin(env: NodeJS.ProcessEnv): Promise<z.infer<typeof loginSchema>['claudeAiOauth']> {
  const file = path.join(env.CLAUDE_CONFIG_DIR ?? path.join(env.HOME ?? homedir(), '.claude'), '.credentials.json');
  const keychain = ['security', 'find-generic-password', '-s', 'Claude Code-credentials', '-w'];
  const text = (await readTextIfExists(file)) ?? (process.platform === 'darwin' ? await runProgram(keychain) : '');
  return loginSchema.parse(JSON.parse(text)).claudeAiOauth;
}

/**
 * An API key if there is one, else the owner's own login. Of a stored login only the access token is taken: a
 * sandbox that renewed it would sign the owner out, and could keep it for good.
 */
export async function findModelCredential(env: NodeJS.ProcessEnv): Promise<ModelCredential> {
  const { ANTHROPIC_API_KEY: key, ANTHROPIC_AUTH_TOKEN: token, ANTHROPIC_BASE_URL: baseUrl } = env;
  if (key) return { kind: 'key', secret: key, headers: { 'x-api-key': key }, baseUrl: baseUrl || ANTHROPIC_API };
  if (token)
    return {
      kind: 'key',
      secret: token,
      headers: { authorization: `Bearer ${token}` },
      baseUrl: baseUrl || ANTHROPIC_API,
    };
  if (env.CLAUDE_CODE_OAUTH_TOKEN) return { kind: 'login', secret: env.CLAUDE_CODE_OAUTH_TOKEN, baseUrl };

  const login = await readStoredLogin(env).catch(() => undefined);
  if (!login)
    return { kind: 'none', cause: "Claude Code is signed out on the runner's machine, and there is no API key." };
  if (login.expiresAt && login.expiresAt < Date.now()) {
    return {
      kind: 'none',
      cause: "Claude Code's login has expired. `claude setup-token` makes one that lasts, for CLAUDE_CODE_OAUTH_TOKEN.",
    };
  }
  return { kind: 'login', secret: login.accessToken, baseUrl };
}
