import { readdir, rename } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { limits, MEBIBYTE } from '@slipway/contract/limits';
import { tailOf, waitFor, type Running } from '@slipway/system/processes';
import { gitHung, type ActiveWorktree } from '../active-worktree.ts';
import { gitsWords } from '../clone/remote-errors.ts';
import type { Git } from '../git.ts';
import type { Worktree } from '../worktree.ts';
import { enforcePolicy, type HandOffPolicy } from './policy.ts';
import { Refusal } from './refusal.ts';
import { reviseBranch, type Revision } from './revise.ts';
import { weighPack } from './weigh.ts';

export interface HandOffRequest {
  head: string;
  /** The target branch, as last fetched. */
  target: string;
  /** Other commits of the remote whose history needs no check. */
  accepted?: readonly string[];
  policy: HandOffPolicy;
  maxPackBytes?: number;
  signal: AbortSignal;
}

const BIG_FILE_BYTES = 8 * MEBIBYTE;
/** A pack that takes longer is weighed meanwhile. */
const QUICK_PACK_MS = 500;

// A forged commit graph or bitmap could add objects that no commit reaches, and so no scan sees. The search for deltas
// among large files takes gigabytes, and minutes of a silence that would pass for a hang.
const PACK = `exec git -c core.commitGraph=false -c core.bigFileThreshold=${BIG_FILE_BYTES} pack-objects -q --revs --stdout --delta-base-offset --no-use-bitmap-index`;

const unsound = (cause: string): Refusal =>
  new Refusal({
    code: 'unsound-commits',
    message: `The commits were refused: ${cause}`,
    nextStep: "Make them again on top of the ticket's branch, with ordinary git commands.",
  });

const tooLarge = (bytes: number): Refusal =>
  new Refusal({
    code: 'unsound-commits',
    message: `The commits were refused: packed, they take more than ${Math.round(bytes / MEBIBYTE)} MiB.`,
    nextStep: "Take the large files out of the branch's history, and ignore them or keep them in Git LFS.",
  });

/**
 * The pack is the only thing that leaves the sandbox. A bundle would not do: old git does not check one.
 * Returns what the sender said.
 */
export async function receivePack(
  active: ActiveWorktree,
  quarantine: Git,
  { sender, input }: { sender: Running; input: string | Uint8Array },
  request: Pick<HandOffRequest, 'maxPackBytes' | 'signal'>,
): Promise<string> {
  const { gitTimeoutMs } = active.surroundings;
  const { maxPackBytes = limits.packBytes } = request;
  const receiver = quarantine.start(['index-pack', '--stdin', '--strict', `--max-input-size=${maxPackBytes}`]);
  const [senderWords, receiverWords] = [tailOf(sender.stderr), tailOf(receiver.stderr)];
  sender.stdin.end(input);
  sender.stdout.pipe(receiver.stdin);
  receiver.stdout.resume();

  const stalled = new AbortController();
  const timer = setTimeout(() => stalled.abort(gitHung(gitTimeoutMs)), gitTimeoutMs);
  const noteProgress = (): void => void timer.refresh();
  sender.stdout.on('data', noteProgress);
  const signal = AbortSignal.any([request.signal, stalled.signal]);
  const received = waitFor(receiver, request.signal);
  const letSenderGo = (code: unknown): void => {
    // After a whole pack, it may still have something to say.
    if (code !== 0) sender.kill();
    sender.stdout.off('data', noteProgress).unpipe().resume();
  };
  void received.then(letSenderGo, letSenderGo);
  const sent = waitFor(sender, signal).finally(() => clearTimeout(timer));
  await Promise.allSettled([sent, received]);
  if (receiverWords().includes('pack exceeds maximum allowed size')) throw tooLarge(maxPackBytes);
  await sent;
  if ((await received) !== 0) throw unsound(gitsWords(senderWords() || receiverWords()));
  return senderWords();
}

/** Git needs a minute to reach the limit, so a pack that is sure to pass it is given up on. */
async function takePack(
  active: ActiveWorktree,
  quarantine: Git,
  revisions: readonly string[],
  { maxPackBytes: limit = limits.packBytes, signal: stopped }: HandOffRequest,
): Promise<void> {
  const ended = new AbortController();
  const signal = AbortSignal.any([stopped, ended.signal]);
  const isPackedWhole = (bytes: number): boolean => bytes > BIG_FILE_BYTES;
  const weighed = sleep(QUICK_PACK_MS, undefined, { signal })
    .then(() => weighPack(active, { revisions, isPackedWhole, negligible: limit, limit, signal }))
    .then((bytes) => bytes > limit && ended.abort(tooLarge(limit)))
    // Whatever is wrong with the worktree, the pack meets it too.
    .catch(() => {});
  try {
    const pack = { sender: active.startScript(PACK), input: `${revisions.join('\n')}\n` };
    await receivePack(active, quarantine, pack, { maxPackBytes: limit, signal });
  } finally {
    ended.abort();
    await weighed;
  }
}

/** Returns where the commit leaves the target, once it is known to be whole. */
async function checkHistory(quarantine: Git, head: string, known: string, target: string): Promise<string> {
  const [walk, fork] = await Promise.all([
    quarantine.attempt(['rev-list', '--objects', '--quiet', `${head}^{commit}`, `^${known}`, `^${target}`]),
    quarantine.attempt(['merge-base', head, target]),
  ]);
  if (walk.code !== 0) throw unsound(`objects are missing or are not what they claim to be. ${gitsWords(walk.stderr)}`);
  if (fork.code !== 0) throw unsound('they share no history with the target branch.');
  return fork.stdout.toString().trim();
}

async function adoptPacks(quarantine: string, objects: string): Promise<void> {
  const names = await readdir(path.join(quarantine, 'pack'));
  // Git finds a pack by its index, so that goes last.
  for (const name of names.sort((a, b) => Number(a.endsWith('.idx')) - Number(b.endsWith('.idx')))) {
    await rename(path.join(quarantine, 'pack', name), path.join(objects, 'pack', name));
  }
}

/** Takes a commit from a worktree into the clone. What is refused never enters it, since every sandbox can read it. */
export async function admit(
  worktree: Worktree,
  request: HandOffRequest,
): Promise<{ fork: string; unpushed: string[] }> {
  const { head, target, accepted = [], policy, signal } = request;
  const { clone } = worktree.active.surroundings;
  const { head: known, remoteHead } = worktree.record;

  return clone.withQuarantine(async (unsignalled, folder) => {
    const quarantine = unsignalled.with({ signal });
    if (head !== known) {
      const revisions = [head, ...[known, target, ...accepted].map((commit) => `^${commit}`)];
      await takePack(worktree.active, quarantine, revisions, request);
    }
    const fork = await checkHistory(quarantine, head, known, target);
    const unpushed = await enforcePolicy(
      quarantine,
      { head, published: [target, ...accepted, ...(remoteHead ? [remoteHead] : [])] },
      policy,
    );
    await adoptPacks(folder, clone.objectsFolder);
    return { fork, unpushed };
  });
}

/** Admits a commit as the ticket's latest work. If that must be signed or reworded, the work is its copy. */
export async function handOff(
  worktree: Worktree,
  request: HandOffRequest & Pick<Revision, 'signer' | 'ownIssue'>,
): Promise<{ head: string; fork: string; isReworded: boolean }> {
  const { target, accepted = [] } = request;
  const { fork, unpushed } = await admit(worktree, request);
  // Signing would make a start that nobody has changed look like new work.
  const { head, isReworded } =
    request.head === worktree.record.start
      ? { head: request.head, isReworded: false }
      : await reviseBranch(worktree, { ...request, unpushed, published: [target, ...accepted] });
  await worktree.active.surroundings.clone.pin(worktree.record.key, [head], { head, fork });
  await worktree.update({ head });
  return { head, fork, isReworded };
}
