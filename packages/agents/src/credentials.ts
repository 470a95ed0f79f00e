import type { AgentName } from '@slipway/contract/agent-choice';
import type { KnownSecrets } from '@slipway/system/secrets';
import { MODEL_APIS, type ModelApi } from './model-apis.ts';
import { readClaudeLogin, readCodexLogin, type StoredLogin } from './stored-logins.ts';

export interface ApiKey {
  secret: string;
  /** The headers that carry it. */
  headers: Record<string, string>;
  baseUrl: string;
}

export interface Login extends StoredLogin {
  /** Where the agent takes it. */
  baseUrl: string;
}

/** What the runner's machine has for reaching models. An agent with a key for its API gets no login. */
export interface Credentials {
  keys: Partial<Record<ModelApi, ApiKey>>;
  logins: Partial<Record<AgentName, Login>>;
}

export const CHATGPT_API = 'https://chatgpt.com/backend-api/codex';

const none = (): undefined => undefined;

/** Read for each run, so that signing in takes effect with no restart. */
export async function findCredentials(env: NodeJS.ProcessEnv): Promise<Credentials> {
  const given = (name: string): string | undefined => env[name]?.trim() || undefined;
  const urlOf = (api: ModelApi, usual: string = MODEL_APIS[api].url): string =>
    given(MODEL_APIS[api].urlVariable) ?? usual;
  const keyFor = (api: ModelApi, header: string, secret = given(MODEL_APIS[api].keyVariable)): ApiKey | undefined => {
    if (!secret) return undefined;
    return {
      secret,
      headers: { [header]: header === 'authorization' ? `Bearer ${secret}` : secret },
      baseUrl: urlOf(api),
    };
  };

  const anthropic =
    keyFor('anthropic', 'x-api-key') ?? keyFor('anthropic', 'authorization', given('ANTHROPIC_AUTH_TOKEN'));
  const token = given('CLAUDE_CODE_OAUTH_TOKEN');
  const [claude, codex] = await Promise.all([
    anthropic ? undefined : token ? { token, expiresAt: undefined } : readClaudeLogin(env).catch(none),
    keyFor('openai', 'authorization') ? undefined : readCodexLogin(env).catch(none),
  ]);
  return {
    keys: {
      anthropic,
      openai: keyFor('openai', 'authorization', codex?.key),
      google: keyFor('google', 'x-goog-api-key'),
    },
    logins: {
      'claude-code': claude && { ...claude, baseUrl: urlOf('anthropic') },
      codex: codex?.login && { ...codex.login, baseUrl: urlOf('openai', CHATGPT_API) },
    },
  };
}

export function learnCredentials({ keys, logins }: Credentials, secrets: KnownSecrets): void {
  for (const key of Object.values(keys)) if (key) secrets.add("the model's key", key.secret);
  for (const login of Object.values(logins)) if (login) secrets.add("the model's login", login.token);
}
