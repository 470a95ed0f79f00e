export type Remote =
  | { kind: 'path'; path: string }
  | { kind: 'http' | 'ssh' | 'git'; hostname: string; port: string; path: string };

/** Reads a git remote the way git does: a URL, `host:path`, or else a path. Undefined for any other transport. */
export function parseRemote(remote: string): Remote | undefined {
  if (remote.startsWith('-') || /^[\w+.-]+::/.test(remote) || /\p{Cc}/u.test(remote)) return undefined;
  if (!/^[a-z][\w+.-]*:\/\//i.test(remote)) {
    const [, hostname, path] = /^(?:[^@/]+@)?(\[[^\]]+\]|[^:/]+):(.+)$/.exec(remote) ?? [];
    if (!hostname || !path) return { kind: 'path', path: remote };
    return { kind: 'ssh', hostname: hostname.toLowerCase(), port: '', path };
  }
  if (!URL.canParse(remote)) return undefined;
  const { protocol, hostname, port, pathname } = new URL(remote);
  const address = { hostname: hostname.toLowerCase(), port, path: pathname.slice(1) };
  if (protocol === 'file:') return { kind: 'path', path: decodeURIComponent(pathname) };
  if (protocol === 'http:' || protocol === 'https:') return { kind: 'http', ...address };
  if (protocol === 'ssh:') return { kind: 'ssh', ...address };
  return protocol === 'git:' ? { kind: 'git', ...address } : undefined;
}

/** Takes a token out of an HTTP remote, so that the remote can be shown and logged. */
export function splitCredential(remote: string): { remote: string; token?: string } {
  if (parseRemote(remote)?.kind !== 'http') return { remote };
  const url = new URL(remote);
  const token = decodeURIComponent(
    url.password || (/^(gh[pous]_|github_pat_|glpat-)/.test(url.username) ? url.username : ''),
  );
  if (!token) return { remote };
  if (!url.password) url.username = '';
  url.password = '';
  return { remote: url.href, token };
}
