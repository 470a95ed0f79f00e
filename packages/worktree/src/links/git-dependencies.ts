import path from 'node:path';
import { parseRemote } from '@slipway/contract/remote';
import { seenAs, type Mount, type Variables } from '@slipway/sandbox/sandbox';
import type { Clone } from '../clone/clone.ts';
import type { RemoteAccess } from '../clone/remote-access.ts';
import { accessTo } from './hosts.ts';
import { Mirror } from './mirror.ts';

export interface GitDependencies {
  mounts: Mount[];
  env: Variables;
}

/** The ways in which lockfiles and package managers spell one repository, each without its `.git`. */
function spellingsOf(url: string): string[] {
  const bare = (text: string): string => text.replace(/(\.git)?\/*$/, '');
  const remote = parseRemote(url);
  if (!remote) return [];
  if (remote.kind === 'path') return [bare(remote.path), `file://${bare(remote.path)}`];
  const [host, name] = [remote.hostname, bare(remote.path).replace(/^\//, '')];
  const usual = [`https://${host}/`, `https://git@${host}/`, `ssh://git@${host}/`, `git://${host}/`, `git@${host}:`];
  return [...new Set([bare(url), ...usual.map((start) => start + name)])];
}

/** Fetches the repositories outside the sandbox. Setup's git reads the copies instead, and so needs no credential. */
export async function fetchGitDependencies(
  clone: Clone,
  project: RemoteAccess,
  urls: readonly string[],
  signal: AbortSignal,
): Promise<GitDependencies> {
  const mounts: Mount[] = [];
  const rules: Array<[name: string, value: string]> = [];
  for (const url of new Set(urls)) {
    // Not among the clone's objects, which every agent can read.
    const mirror = new Mirror(path.join(clone.folders.clone, 'dependencies'), accessTo(url, project), signal);
    await mirror.refresh();
    const target = seenAs(mirror.folder, path.join('/slipway/dependencies', path.basename(mirror.folder)));
    mounts.push({ source: mirror.folder, target });
    for (const spelling of spellingsOf(url))
      rules.push([`url.file://${target.replace(/\.git$/, '')}.insteadOf`, spelling]);
  }
  if (rules.length === 0) return { mounts, env: {} };
  const config = [...rules, ['protocol.file.allow', 'always']].flatMap(([name, value], index) => [
    [`GIT_CONFIG_KEY_${index}`, name],
    [`GIT_CONFIG_VALUE_${index}`, value],
  ]);
  const env = {
    ...(Object.fromEntries(config) as Variables),
    GIT_CONFIG_COUNT: `${rules.length + 1}`,
    CARGO_NET_GIT_FETCH_WITH_CLI: 'true',
  };
  return { mounts, env };
}
