import type { CodeHostKind } from '@slipway/contract/api/projects';
import { SlipwayError } from '@slipway/contract/errors';
import { parseRemote } from '@slipway/contract/remote';

export type HostKind = Exclude<CodeHostKind, 'git'>;

export interface RepositoryName {
  /** On GitLab, the whole path of its group. */
  owner: string;
  repo: string;
}

export interface HostedRepository extends RepositoryName {
  /** As `gh` names it: `github.com`, or another host with the port of its web pages. */
  host: string;
  apiUrl: string;
}

/** Where a repository's routes begin, on GitHub and Gitea. */
export const REPOSITORY = '/repos/{owner}/{repo}';

export const hostNames = { github: 'GitHub', gitlab: 'GitLab', gitea: 'Gitea' } as const;
export const apiPaths = { github: '/api/v3', gitlab: '/api/v4', gitea: '/api/v1' } as const;

const PUBLIC_HOSTS: { pattern: RegExp; kind: HostKind; host: string }[] = [
  { pattern: /^(www\.|ssh\.)?github\.com$/, kind: 'github', host: 'github.com' },
  { pattern: /^(www\.|altssh\.)?gitlab\.com$/, kind: 'gitlab', host: 'gitlab.com' },
  { pattern: /^codeberg\.org$/, kind: 'gitea', host: 'codeberg.org' },
  { pattern: /^gitea\.com$/, kind: 'gitea', host: 'gitea.com' },
];

/** Whether GitHub itself runs the host, unlike an Enterprise Server. */
export const isGitHubCloud = (host: string): boolean => host === 'github.com' || host.endsWith('.ghe.com');

/** The kind of host that an API URL's ending or a well-known host name gives away. */
export function recognizeHost(remote: string, apiUrl?: string): HostKind | undefined {
  const address = parseRemote(remote);
  const hostname = address && address.kind !== 'path' ? address.hostname : '';
  const kinds = Object.keys(apiPaths) as HostKind[];
  return (
    kinds.find((kind) => apiUrl?.replace(/\/+$/, '').endsWith(apiPaths[kind])) ??
    PUBLIC_HOSTS.find(({ pattern }) => pattern.test(hostname))?.kind
  );
}

/** Undefined if the remote cannot be that of a repository on such a host. A null `apiUrl` is derived. */
export function locateRepository(kind: HostKind, remote: string, apiUrl: string | null): HostedRepository | undefined {
  const address = parseRemote(remote);
  if (!address || address.kind === 'path') return undefined;
  const publicHost = PUBLIC_HOSTS.find(({ pattern }) => pattern.test(address.hostname))?.host;
  // The port of an SSH remote says nothing about the API's.
  const web = address.kind === 'http' && !publicHost ? remote : `https://${publicHost ?? address.hostname}`;
  const given = apiUrl?.replace(/\/+$/, '');
  if (!URL.canParse(web) || (given && !URL.canParse(given))) return undefined;
  const { host, origin } = new URL(web);

  const parts = address.path.replace(/^\/|(\.git)?\/*$/g, '').split('/');
  if (parts.some((part) => !/^[\w.+-]+$/.test(part) || /^(\.+|-)$/.test(part))) return undefined;
  const folders = parts.splice(0, address.kind === 'http' ? countFolders(kind, parts, given) : 0);
  const repo = parts.pop();
  if (!repo || parts.length === 0 || (kind !== 'gitlab' && parts.length > 1)) return undefined;

  const hasApiHost = kind === 'github' && isGitHubCloud(host);
  const derived = hasApiHost ? `https://api.${host}` : [origin, ...folders].join('/') + apiPaths[kind];
  return { host, apiUrl: given || derived, owner: parts.join('/'), repo };
}

/** GitLab and Gitea may be installed under a path. On GitLab only the API URL tells that from a group. */
function countFolders(kind: HostKind, parts: string[], apiUrl: string | undefined): number {
  if (kind === 'gitea') return Math.max(parts.length - 2, 0);
  if (kind === 'github' || !apiUrl) return 0;
  const folders = new URL(apiUrl).pathname.split('/').slice(1, -2);
  return folders.every((folder, index) => parts[index] === folder) ? folders.length : 0;
}

export const notHostedRemote = (kind: HostKind): SlipwayError =>
  new SlipwayError({
    code: 'invalid-remote',
    message: `The remote does not name a ${hostNames[kind]} repository.`,
    nextStep: 'Use https://HOST/OWNER/NAME or git@HOST:OWNER/NAME, or add the project with `--code-host git`.',
  });
