import { SlipwayError } from '@slipway/contract/errors';
import { parseRemote, type Remote } from '@slipway/contract/remote';
import type { RemoteAccess } from '../clone/remote-access.ts';

/** Where the runner may go on a repository's word. */
export interface Trust {
  project: RemoteAccess;
  gitHosts: readonly string[];
}

type NetworkRemote = Exclude<Remote, { kind: 'path' }>;

const portOf = ({ kind, port }: NetworkRemote): string => (kind === 'ssh' && port === '22' ? '' : port);

function isListed(entry: string, remote: NetworkRemote): boolean {
  const [, name = '', port = ''] = /^(.+?)(?::(\d+))?$/.exec(entry) ?? [];
  const hostMatches = name.startsWith('*.') ? remote.hostname.endsWith(name.slice(1)) : remote.hostname === name;
  return hostMatches && portOf(remote) === (['22', '80', '443'].includes(port) ? '' : port);
}

/** The project's token goes to the project's own host and nowhere else. Other hosts get the machine's credentials. */
export function accessTo(url: string, project: RemoteAccess): RemoteAccess {
  const [own, other] = [parseRemote(project.remote), parseRemote(url)];
  const anonymous = { remote: url, credential: null };
  if (!(project.credential ?? project.issueToken) || own?.kind !== 'http' || !other || other.kind === 'path')
    return anonymous;
  const { origin } = new URL(project.remote);
  if (other.kind === 'http') return new URL(url).origin === origin ? { ...project, remote: url } : anonymous;
  // A machine that works with a token may have no SSH key, and a code host serves the same path both ways.
  const isOwnHost = other.kind === 'ssh' && other.hostname === own.hostname;
  return isOwnHost ? { ...project, remote: `${origin}/${other.path.replace(/^\//, '')}` } : anonymous;
}

/** For a URL that a repository names. `what` is the start of a sentence, such as "The submodule lib". */
export function trustedAccessTo(url: string, what: string, { project, gitHosts }: Trust): RemoteAccess {
  const [own, other] = [parseRemote(project.remote), parseRemote(url)];
  const refusal = (cause: string, nextStep: string): SlipwayError =>
    new SlipwayError({ code: 'git-host-not-allowed', message: `${what} ${cause}`, nextStep });
  // Node reads a backslash as a slash and git does not, so they would disagree about the host.
  if (!other || url.includes('\\'))
    throw refusal('has a URL that is not HTTP, SSH, git or a path.', 'Correct it on the target branch.');
  if (other.kind === 'path') {
    if (own?.kind === 'path' && other.path.startsWith('/')) return accessTo(url, project);
    throw refusal(`is at ${other.path}, a path on the runner's machine.`, 'Give it a URL on the target branch.');
  }
  const isOwnHost = own?.kind !== 'path' && own?.hostname === other.hostname && ['', own.port].includes(portOf(other));
  if (isOwnHost || gitHosts.some((entry) => isListed(entry, other))) return accessTo(url, project);
  const host = [other.hostname, portOf(other)].filter(Boolean).join(':');
  throw refusal(
    `is on ${host}, which is not the project's host.`,
    `To trust it, add ${host} to gitHosts in the project's settings on the server. Then retry.`,
  );
}

/** As in git, `./` and `../` start from the parent's URL itself, not from its folder. */
export function resolveRelativeUrl(url: string, parent: string): string {
  if (!/^\.\.?\//.test(url)) return url;
  const [, root = '', rest = ''] = /^([a-z][\w+.-]*:\/\/[^/]*\/|[^/]+:\/?|\/)?(.*)$/is.exec(parent) ?? [];
  const parts = rest.split('/').filter(Boolean);
  for (const part of url.split('/')) {
    if (part === '..') parts.pop();
    else if (part && part !== '.') parts.push(part);
  }
  return root + parts.join('/');
}
