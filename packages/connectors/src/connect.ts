import type { ConnectionCheck } from '@slipway/contract/api/projects';
import { parseRemote } from '@slipway/contract/remote';
import type { Allowance } from './allowance.ts';
import type { CodeHost } from './code-host.ts';
import { PUSH_CHECK, tryCheck } from './connection-check.ts';
import { createGiteaHost } from './gitea.ts';
import { GitHubApp, type GitHubAppIdentity } from './github-app.ts';
import { createGitHubHost } from './github.ts';
import { createGitLabHost } from './gitlab.ts';
import { createHostApi, type HostApi } from './host-api.ts';
import { locateRepository, notHostedRemote, type HostedRepository, type HostKind } from './hosted-repository.ts';
import { checkPush } from './push-check.ts';

export interface ConnectionOptions {
  kind: HostKind;
  remote: string;
  /** Null derives it from the remote. */
  apiUrl: string | null;
  credential: string | GitHubAppIdentity;
  timeoutMs?: number;
  allowance?: Allowance;
}

export interface Connection {
  host: CodeHost;
  api: HostApi;
  repository: HostedRepository;
  app: GitHubApp | undefined;
  /** The host's own test, and whether the credential may push. An SSH remote uses the runner's keys instead. */
  test: (target: string) => Promise<ConnectionCheck[]>;
}

const adapters = { github: createGitHubHost, gitlab: createGitLabHost, gitea: createGiteaHost };

/** Keep one for each project: it remembers ETags, rate limits and an App's tokens. */
export function connectHost({ kind, remote, apiUrl, credential, ...options }: ConnectionOptions): Connection {
  const repository = locateRepository(kind, remote, apiUrl);
  if (!repository) throw notHostedRemote(kind);
  const { owner, repo } = repository;
  const app = typeof credential === 'string' ? undefined : new GitHubApp(credential, repository);
  const token = app ? async (use: 'api' | 'push' = 'api') => (await app.token(use)).token : (credential as string);
  const api = createHostApi({ ...options, kind, apiUrl: repository.apiUrl, subject: `${owner}/${repo}`, token });
  const host = adapters[kind](api, { owner, repo });

  async function test(target: string): Promise<ConnectionCheck[]> {
    app?.forgetTokens();
    const checks = await host.testConnection(target);
    if (!checks[0]?.ok || parseRemote(remote)?.kind !== 'http') return checks;
    const push = await tryCheck({ name: PUSH_CHECK }, async () =>
      checkPush(kind, remote, typeof token === 'string' ? token.trim() : await token('push')),
    );
    return checks.toSpliced(1, 0, push);
  }

  return { host, api, repository, app, test };
}
