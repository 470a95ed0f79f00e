import { existsSync } from 'node:fs';
import path from 'node:path';
import { splitCredential } from '@slipway/contract/remote';
import type { LocalProject } from '@slipway/project/local-project';
import { readTextIfExists, writePrivateFile } from '@slipway/system/files';
import { REMOTE_BRANCHES } from '@slipway/worktree/clone/clone';
import { inspectRemote, locateRemote } from '@slipway/worktree/clone/inspect-remote';
import { Git } from '@slipway/worktree/git';
import { z } from 'zod';
import { attempt } from '../checkouts.ts';
import { checkoutFiles, checkoutId } from '../layout.ts';
import { listCheckoutIds } from '../protection.ts';

/** Kept so that a checkout's worktrees can be listed and swept after it is gone. It holds no credential. */
const recordSchema = z.object({ primary: z.string(), remote: z.string(), target: z.string() });
type CheckoutRecord = z.infer<typeof recordSchema>;
type Access = LocalProject['access'];

async function readRecord(home: string, id: string): Promise<CheckoutRecord | undefined> {
  const text = await readTextIfExists(checkoutFiles(home, id).record);
  return attempt(() => recordSchema.parse(JSON.parse(text ?? '')));
}

/** The primary checkouts that a worktree has been opened from. */
export async function listPrimaries(home: string): Promise<string[]> {
  const records = await Promise.all((await listCheckoutIds(home)).map((id) => readRecord(home, id)));
  return records.flatMap((record) => record?.primary ?? []);
}

/** The remote's default branch, as the checkout knows it, so that no question to the remote is needed. */
async function knownTarget(primary: string): Promise<string | undefined> {
  const args = ['rev-parse', '-q', '--verify', '--symbolic-full-name', `${REMOTE_BRANCHES}HEAD`];
  const ref = (await new Git({ cwd: primary }, { asOwner: true }).attempt(args)).stdout.toString().trim();
  return ref.startsWith(REMOTE_BRANCHES) ? ref.slice(REMOTE_BRANCHES.length) : undefined;
}

async function look(
  primary: string,
  known: CheckoutRecord | undefined,
): Promise<Pick<Access, 'remote' | 'target' | 'credential'>> {
  const [located, named] = await Promise.all([locateRemote(primary), knownTarget(primary)]);
  const { remote, token } = splitCredential(located.remote);
  const credential: Access['credential'] = token ? { token, source: 'project' } : null;
  const target =
    named ??
    (await inspectRemote({ source: primary, target: null, credential }).then(
      (found) => found.target,
      (error: unknown) => (known?.remote === remote ? known.target : Promise.reject<string>(error)),
    ));
  return { remote, target, credential };
}

/** A project as the person's own checkout and git credentials describe it, with no server to ask. */
export async function accessOf(home: string, primary: string): Promise<Access> {
  const id = checkoutId(primary);
  const known = await readRecord(home, id);
  const isGone = !existsSync(path.join(primary, '.git'));
  const { remote, target, credential } = known && isGone ? { ...known, credential: null } : await look(primary, known);
  if (known?.remote !== remote || known.target !== target)
    await writePrivateFile(checkoutFiles(home, id).record, JSON.stringify({ primary, remote, target }));
  return {
    folder: id,
    name: id,
    remote,
    target,
    codeHost: 'git',
    apiUrl: null,
    checkout: isGone ? null : primary,
    credential,
    settings: {},
    secrets: [],
  };
}
