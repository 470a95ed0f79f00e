export type Remote =
  | { kind: 'path'; path: string }
  | { kind: 'http' | 'ssh' | 'git'; hostname: string; port: string; path: string };

/** Reads a git remote the way git does: a URL, `host:path`, or else a path. Undefined for any other transport. */
export function parseRemote(remote: string): Remote | undefined {
  if (remote === '' || remote.startsWith('-') || /^[\w+.-]+::/.test(remote) || /\p{Cc}/u.test(remote)) return undefined;
  const parsed = /^[a-z][\w+.-]*:\/\//i.test(remote) ? parseUrl(remote) : parseShortForm(remote);
  // ssh would take such a host for an option.
  return parsed?.kind === 'ssh' && parsed.hostname.startsWith('-') ? undefined : parsed;
}

function parseShortForm(remote: string): Remote {
  const [, hostname, path] = /^(?:[^@/]+@)?(\[[^\]]+\]|[^:/]+):(.+)$/.exec(remote) ?? [];
  if (!hostname || !path) return { kind: 'path', path: remote };
  return { kind: 'ssh', hostname: hostname.toLowerCase(), port: '', path };
}

function parseUrl(remote: string): Remote | undefined {
  if (!URL.canParse(remote)) return undefined;
  const { protocol, hostname, port, pathname, search, hash } = new URL(remote);
  const address = { hostname: hostname.toLowerCase(), port, path: pathname.slice(1) };
  if (protocol === 'file:') return { kind: 'path', path: percentDecode(pathname + search + hash) };
  if (protocol === 'http:' || protocol === 'https:') return { kind: 'http', ...address };
  if (protocol === 'ssh:') return { kind: 'ssh', ...address };
  return protocol === 'git:' ? { kind: 'git', ...address } : undefined;
}

/** Like git, and unlike decodeURIComponent, this leaves a stray "%" as it is. */
const percentDecode = (text: string): string =>
  new URLSearchParams(`=${text.replace(/[+&]/g, encodeURIComponent)}`).get('') ?? '';

/** GitHub's and GitLab's prefixes, and the bare hexadecimal of Gitea and older GitHub Enterprise. */
const TOKEN = /^(gh[pous]_|github_pat_|glpat-|[0-9a-f]{40}$)/;

/** Takes a token out of an HTTP remote, so that the remote can be shown and logged. */
export function splitCredential(remote: string): { remote: string; token?: string } {
  if (parseRemote(remote)?.kind !== 'http') return { remote };
  const url = new URL(remote);
  const userIsToken = TOKEN.test(url.username);
  const token = percentDecode(userIsToken ? url.username : url.password);
  if (!token) return { remote };
  if (userIsToken) url.username = '';
  url.password = '';
  return { remote: url.href, token };
}
