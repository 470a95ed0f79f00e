import { findProgram } from '@slipway/system/programs';
import { execa } from 'execa';
import { locateRepository } from './hosted-repository.ts';

const GH_TIMEOUT_MS = 10_000;

/** This machine's token for the remote's host. Call it only for a remote that is known to be on GitHub. */
export async function findGitHubToken({
  remote,
  env,
}: {
  remote: string;
  env: NodeJS.ProcessEnv;
}): Promise<string | undefined> {
  const host = locateRepository('github', remote, null)?.host;
  if (!host) return undefined;
  const general = env.GITHUB_TOKEN?.trim() || env.GH_TOKEN?.trim() || undefined;
  if (host === 'github.com' || host.endsWith('.ghe.com')) return general ?? askGh(host, env);
  // Those variables may be meant for github.com, so whatever is meant for this host comes first.
  return env.GH_ENTERPRISE_TOKEN?.trim() || ((await askGh(host, env)) ?? general);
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
