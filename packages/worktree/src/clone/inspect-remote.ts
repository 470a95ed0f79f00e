import { realpath } from 'node:fs/promises';
import { homedir } from 'node:os';
import path from 'node:path';
import { hasCode, SlipwayError } from '@slipway/contract/errors';
import { parseRemote, splitCredential } from '@slipway/contract/remote';
import { ifExists } from '@slipway/system/files';
import { Git } from '../git.ts';
import { reachRemote, type RemoteAccess } from './remote-access.ts';
import { gitsWords, missingTargetError, remoteError } from './remote-errors.ts';

const LIST_TIMEOUT_MS = 30_000;

const invalidSource = (message: string): SlipwayError =>
  new SlipwayError({
    code: 'invalid-remote',
    message,
    nextStep: "Give a repository's HTTPS or SSH URL, or the absolute path of a checkout on the runner's machine.",
  });

/** A URL stands for itself. A checkout stands for its `origin`, or for itself if it has none. */
export async function locateRemote(source: string): Promise<{ remote: string; checkout: string | null }> {
  const parsed = parseRemote(source);
  if (!parsed) throw invalidSource('That is not a kind of git remote that Slipway can use.');
  if (parsed.kind !== 'path') return { remote: source, checkout: null };

  const given = parsed.path.replace(/^~(?=\/)/, homedir());
  const folder = path.isAbsolute(given) ? await ifExists(realpath(given)) : undefined;
  if (!folder) throw invalidSource(`${source} is neither a URL nor a folder.`);
  const git = new Git({ cwd: folder }, { asOwner: true });
  const probe = await git.attempt(['rev-parse', '--is-inside-work-tree', '--absolute-git-dir']);
  if (probe.code !== 0) throw invalidSource(`${folder} is not a git repository. Git said: ${gitsWords(probe.stderr)}`);
  const [isCheckout, gitDir = folder] = probe.stdout.toString().split('\n');
  if (isCheckout !== 'true') return { remote: gitDir, checkout: null };

  const checkout = await git.text(['rev-parse', '--show-toplevel']);
  const origin = await git.optional(['config', '--get', 'remote.origin.url']);
  if (!origin) return { remote: checkout, checkout };
  const parsedOrigin = parseRemote(origin);
  if (!parsedOrigin) throw invalidSource(`The origin of ${checkout} is not a kind of git remote that Slipway can use.`);
  if (parsedOrigin.kind !== 'path') return { remote: origin, checkout };
  const originFolder = path.resolve(checkout, parsedOrigin.path);
  return { remote: (await ifExists(realpath(originFolder))) ?? originFolder, checkout };
}

/** Checks that a remote and its target branch can be read. */
export async function inspectRemote(request: {
  source: string;
  target: string | null;
  credential: RemoteAccess['credential'];
}): Promise<{ remote: string; checkout: string | null; target: string }> {
  const located = await locateRemote(request.source);
  const { remote } = splitCredential(located.remote);
  const listing = await reachRemote(
    new Git({ cwd: '/' }),
    { remote, credential: request.credential },
    ['ls-remote', '--symref', '--', remote, 'HEAD', 'refs/heads/*'],
    { timeoutMs: LIST_TIMEOUT_MS },
  ).catch((error: unknown) => {
    throw hasCode(error, 'timed-out') ? remoteError(remote, `no answer in ${LIST_TIMEOUT_MS / 1000} s`) : error;
  });
  if (listing.code !== 0) throw remoteError(remote, listing.stderr);

  const text = listing.stdout.toString();
  const branches = [...text.matchAll(/^\w+\trefs\/heads\/(.+)$/gm)].map(([, name = '']) => name);
  const [, head] = /^ref: refs\/heads\/(.+)\tHEAD$/m.exec(text) ?? [];
  const usual = branches.length === 1 ? branches[0] : ['main', 'master'].find((name) => branches.includes(name));
  const target = request.target ?? head ?? usual ?? null;
  if (!target || !branches.includes(target)) throw missingTargetError(remote, target, branches);
  return { remote, checkout: located.checkout, target };
}
