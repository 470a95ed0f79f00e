import type { Allowance } from './allowance.ts';
import type { CodeHost } from './code-host.ts';
import { GitHubApp, type GitHubAppIdentity } from './github-app.ts';
import { createGitHubHost } from './github.ts';
import { createHostApi, type HostApi } from './host-api.ts';
import { locateRepository, notHostedRemote, type HostedRepository, type HostKind } from './hosted-repository.ts';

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
}

const adapters = { github: createGitHubHost, gitlab: createGitHubHost, gitea: createGitHubHost };

/** Keep one for each project: it remembers ETags, rate limits and an App's tokens. */
export function connectHost({ kind, remote, apiUrl, credential, ...options }: ConnectionOptions): Connection {
  const repository = locateRepository(kind, remote, apiUrl);
  if (!repository) throw notHostedRemote(kind);
  const { owner, repo } = repository;
  const app = typeof credential === 'string' ? undefined : new GitHubApp(credential, repository);
  const token = app ? async () => (await app.token('api')).token : (credential as string);
  const api = createHostApi({ ...options, kind, apiUrl: repository.apiUrl, subject: `${owner}/${repo}`, token });
  return { host: adapters[kind](api, { owner, repo }), api, repository, app };
}
