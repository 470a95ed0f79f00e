import { SlipwayError } from '@slipway/contract/errors';
import { parseRemote } from '@slipway/contract/remote';

export interface GitHubRepository {
  /** As `gh` names it: `github.com`, or an Enterprise host with the port of its web pages. */
  host: string;
  apiUrl: string;
  owner: string;
  repo: string;
}

/** Undefined if the remote cannot be that of a repository on GitHub or GitHub Enterprise. */
export function locateRepository(remote: string): GitHubRepository | undefined {
  const address = parseRemote(remote);
  if (!address || address.kind === 'path') return undefined;
  const [, owner, repo] = /^\/?(\w[\w.-]*)\/([\w.-]+?)(?:\.git)?\/*$/.exec(address.path) ?? [];
  if (!owner || !repo || /^\.+$/.test(repo)) return undefined;
  if (/^(www\.|ssh\.)?github\.com$/.test(address.hostname)) {
    return { host: 'github.com', apiUrl: 'https://api.github.com', owner, repo };
  }
  // The port of an SSH remote says nothing about the API's.
  const web = address.kind === 'http' ? remote : `https://${address.hostname}`;
  if (!URL.canParse(web)) return undefined;
  const { host, origin } = new URL(web);
  return { host, apiUrl: host.endsWith('.ghe.com') ? `https://api.${host}` : `${origin}/api/v3`, owner, repo };
}

export const notGitHubRemote = (): SlipwayError =>
  new SlipwayError({
    code: 'invalid-remote',
    message: 'The remote does not name a GitHub repository.',
    nextStep: 'Use https://HOST/OWNER/NAME or git@HOST:OWNER/NAME, or add the project with `--code-host git`.',
  });
