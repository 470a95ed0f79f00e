import { pipeline } from 'node:stream/promises';
import { SlipwayError } from '@slipway/contract/errors';
import { tailOf, waitFor } from '@slipway/system/processes';
import { gitsWords } from '../clone/remote-errors.ts';
import { readContents } from '../retention/contents.ts';
import { commitEverything } from '../retention/snapshot.ts';
import type { Worktree } from '../worktree.ts';
import { untrackedWork } from './choose-files.ts';
import { commitsOf, type Manifest, type Work } from './manifest.ts';
import { CHECK_OUT_WORK, SET_ASIDE, TAKE_PACK, UNPACK_BESIDE } from './scripts.ts';

export interface Arrival {
  /** Without one, the worktree is brought to the remote's branch. */
  checkpoint: { manifest: Manifest; pack: AsyncIterable<Uint8Array> } | undefined;
  /** The tips of the target and of the ticket's branch, as just fetched. */
  target: string;
  onRemote: string | undefined;
  /** An agent has had the worktree, so it may have work of its own. */
  isUsed: boolean;
  signal: AbortSignal;
}

export const unusableCheckpoint = (cause: string): SlipwayError =>
  new SlipwayError({
    code: 'checkpoint-unusable',
    message: `The ticket's checkpoint cannot be unpacked: ${cause}`,
    nextStep: 'Retry the ticket to go on without it. The runner that made it keeps its worktree.',
  });

/** The pack goes straight into the worktree's own objects, through git in the sandbox. */
async function takePack(
  { active }: Worktree,
  { manifest, pack }: NonNullable<Arrival['checkpoint']>,
  signal: AbortSignal,
) {
  const receiver = active.startScript(TAKE_PACK, [manifest.beside, ...(manifest.work ? commitsOf(manifest.work) : [])]);
  const complaint = tailOf(receiver.stderr);
  receiver.stdout.resume();
  let unread: { error: unknown } | undefined;
  async function* pieces(): AsyncGenerator<Uint8Array> {
    try {
      yield* pack;
    } catch (error) {
      unread = { error };
    }
  }
  // Git says why, if it stops reading.
  const [code] = await Promise.all([waitFor(receiver, signal), pipeline(pieces, receiver.stdin).catch(() => {})]);
  if (unread) throw unread.error;
  if (code === 0) return;
  throw /No space left|quota/.test(complaint()) ? new Error(complaint()) : unusableCheckpoint(gitsWords(complaint()));
}

/** A record may name only commits that the clone has, since git outside the sandbox is given them. */
async function anchorsOf({ active }: Worktree, work: Work | null, { target, onRemote }: Arrival) {
  const { git, objects } = active.surroundings.clone;
  const ifKnown = async (id: string | null): Promise<string | null> =>
    id && (await objects.read(id))?.type === 'commit' ? id : null;
  const remoteHead = onRemote ? await ifKnown(work ? work.remoteHead : onRemote) : null;
  const left = (await ifKnown(work?.base ?? null)) ?? remoteHead ?? target;
  const base = (await git.optional(['merge-base', left, target])) ?? target;
  return { base, start: base, head: remoteHead ?? base, remoteHead };
}

async function setAside(worktree: Worktree, work: Work, { target, signal }: Arrival): Promise<string> {
  const { active, record } = worktree;
  const contents = await readContents(active, record, { target, lowPriority: false, signal });
  const branches = contents.tips
    .filter(({ ref }) => ref.startsWith('refs/heads/'))
    .map(({ ref, commit }) => ({ name: ref, tip: commit }));
  const untracked = untrackedWork(contents);
  const inspection = { contents: { ...contents, untracked }, branches, stashes: [] };
  const everything = await commitEverything({ active, record, inspection });
  return active.script(SET_ASIDE, [everything, work.files, ...commitsOf(work), target], { signal });
}

/**
 * Brings a worktree to where the ticket stands after it has run elsewhere. Returns the ref under which the worktree's
 * own earlier work was kept, if it had any. It can be repeated after a crash.
 */
export async function restoreCheckpoint(worktree: Worktree, arrival: Arrival): Promise<{ earlierWork?: string }> {
  const { active, record } = worktree;
  const { checkpoint, isUsed, signal } = arrival;
  const { work: moved = null, conversation = null } = checkpoint?.manifest ?? {};
  if (checkpoint) {
    await takePack(worktree, checkpoint, signal);
    await active.script(UNPACK_BESIDE, [checkpoint.manifest.beside, conversation?.id ?? ''], {
      withHome: true,
      signal,
    });
  }

  const anchors = await anchorsOf(worktree, moved, arrival);
  const { head } = anchors;
  const own = `refs/heads/${record.branch}`;
  const work = moved ?? { ...anchors, branch: record.branch, files: head, headRef: own, refs: [], stashes: [] };
  await active.surroundings.clone.pin(record.key, [anchors.base, head]);
  const earlierWork = isUsed ? await setAside(worktree, work, arrival) : '';

  const renamed = (ref: string | null): string => (ref === `refs/heads/${work.branch}` ? own : (ref ?? ''));
  const fields = [
    ...[{ ref: own, commit: head }, ...work.refs].flatMap(({ ref, commit }) => [commit, renamed(ref)]),
    '',
    ...work.stashes.toReversed().flatMap(({ commit, subject }) => [commit, subject]),
  ];
  const input = fields.map((field) => `${field}\0`).join('');
  const args = [work.head, renamed(work.headRef), work.files];
  const { code, stderr } = await active.attempt(CHECK_OUT_WORK, args, { input, signal });
  if (code !== 0) throw unusableCheckpoint(gitsWords(stderr));
  await worktree.update({ ...anchors, conversation, answered: null });
  return earlierWork ? { earlierWork: earlierWork.replace(/^refs\//, '') } : {};
}
