import { messageOf } from '@slipway/contract/errors';
import type { Loss, TicketStanding } from '@slipway/contract/retention';
import type { ActiveWorktree } from '../active-worktree.ts';
import type { WorktreeRecord } from '../record.ts';
import { readContents, type Contents, type Tip } from './contents.ts';
import type { Notes } from './notes.ts';
import { Proof, type RemoteView } from './proof.ts';

const SUBJECTS_SHOWN = 20;
/** Each takes a sandbox. Further branches are named, and counted as one commit. */
const BRANCHES_DESCRIBED = 20;

/** What exists only in a worktree. */
export interface Inspection {
  /** Undefined if the worktree could not be read. */
  contents: Contents | undefined;
  branches: Loss['branches'];
  stashes: Contents['stashes'];
  /** The files were compared with a rescue branch that is on the remote, instead of with HEAD. */
  isRescued: boolean;
  /** What could not be checked, and why. */
  unverified: string[];
}

export interface InspectOptions {
  /** Rejects if the remote cannot be read. */
  remote: Promise<RemoteView>;
  ticket: Pick<TicketStanding, 'head' | 'pull'>;
  /** A rescue branch that was made since the worktree was last used. */
  rescue: Notes['rescue'];
  signal?: AbortSignal;
}

export const unreadable = (error: unknown): Inspection => ({
  contents: undefined,
  branches: [],
  stashes: [],
  isRescued: false,
  unverified: [`Could not verify the worktree's files and commits: ${messageOf(error)}`],
});

export async function inspect(
  active: ActiveWorktree,
  record: WorktreeRecord,
  { remote, ticket, rescue, signal }: InspectOptions,
): Promise<Inspection> {
  const unverified: string[] = [];
  const noProof = (error: unknown): undefined =>
    void unverified.push(`Could not verify that its commits are on the remote: ${messageOf(error)}`);
  const view = await remote.catch(noProof);
  const proof = view && new Proof(active.surroundings.clone, view, record, ticket);
  const reference = rescue && (await proof?.covers(rescue.pushed).catch(noProof)) ? rescue.original : undefined;
  if (reference) proof?.accounted.add(reference);

  let contents: Contents;
  try {
    contents = await readContents(active, record, { target: view?.target, reference, signal });
  } catch (error) {
    signal?.throwIfAborted();
    return unreadable(error);
  }
  const unproven = proof && (await findUnproven(active, proof, contents).catch(noProof));
  const { branches = [], stashes = contents.stashes } = unproven ?? {};
  return { contents, branches, stashes, isRescued: reference !== undefined, unverified };
}

const isBranch = ({ ref }: Tip): boolean => ref === 'HEAD' || ref.startsWith('refs/heads/');

async function findUnproven(
  active: ActiveWorktree,
  proof: Proof,
  contents: Contents,
): Promise<Pick<Inspection, 'branches' | 'stashes'>> {
  const tips = new Map<string, Tip>();
  for (const tip of contents.tips) {
    if (tips.has(tip.commit) || proof.accounted.has(tip.id)) continue;
    // Tags and remote-tracking refs are the runner's own doing, unless they name a commit that it has never seen.
    const isSafe = isBranch(tip) ? await proof.covers(tip.commit) : await proof.isInClone(tip.commit);
    if (!isSafe) tips.set(tip.commit, tip);
  }
  const stashes = [];
  for (const stash of contents.stashes) if (!(await proof.covers(stash.commit))) stashes.push(stash);

  if (tips.size > 0) await proof.exhaust();
  const input = [...proof.accounted].map((id) => `^${id}\n`).join('');
  const branches: Loss['branches'] = [];
  for (const { ref, commit } of tips.values()) {
    // Someone may have pushed it from elsewhere to a pull request's head, which has only now been fetched.
    if (await proof.covers(commit)) continue;
    const log = 'git log --format=%s --ignore-missing --stdin "$1" --';
    const output = branches.length < BRANCHES_DESCRIBED ? await active.script(log, [commit], { input }) : '';
    const subjects = output.split('\n');
    branches.push({
      name: ref.replace(/^refs\/(heads\/)?/, ''),
      tip: commit,
      count: subjects.length,
      subjects: subjects.filter(Boolean).slice(0, SUBJECTS_SHOWN),
    });
  }
  return { branches, stashes };
}
