import { findProgram } from '@slipway/system/programs';
import { execa } from 'execa';
import { isGitHubCloud, locateRepository } from './hosted-repository.ts';

const GH_TIMEOUT_MS = 10_000;

/** The host, as `gh` names it, that a token would be sent to: the API's, or with a null `apiUrl` the remote's. */
export function receivingHost(remote: string, apiUrl: string | null): string | undefined {
  const repository = locateRepository('github', remote, apiUrl);
  if (!repository) return undefined;
  const { host } = new URL(repository.apiUrl);
  const site = host.replace(/^api\./, '');
  return isGitHubCloud(site) ? site : host;
}

/** This machine's token for a host that is known to be GitHub's or an Enterprise Server. */
export async function findGitHubToken(host: string, env: NodeJS.ProcessEnv): Promise<string | undefined> {
  const { GITHUB_TOKEN, GH_TOKEN, ...others } = env;
  const firstOf = (...values: (string | undefined)[]) => values.map((value) => value?.trim()).find(Boolean);
  const general = firstOf(GITHUB_TOKEN, GH_TOKEN);
  if (isGitHubCloud(host)) return general ?? askGh(host, others);
  // Those two may be meant for github.com, so whatever is meant for this host comes first.
  return firstOf(env.GH_ENTERPRISE_TOKEN, env.GITHUB_ENTERPRISE_TOKEN) ?? (await askGh(host, others)) ?? general;
}

async function askGh(host: string, env: NodeJS.ProcessEnv): Promise<string | undefined> {
  const gh = findProgram('gh', env.PATH ?? '');
  if (!gh) return undefined;
  const { failed, stdout } = await execa(gh, ['auth', 'token', '--hostname', host], {
    env,
    extendEnv: false,
    stdin: 'ignore',
    timeout: GH_TIMEOUT_MS,
    reject: false,
  });
  return failed ? undefined : stdout.trim() || undefined;
}
