// A message and a signature are part of a commit's id. So commits are revised in the clone before their first push,
// and the worktree's branches are moved onto the copies. From then on the worktree, the remote and a sweep all mean
// the same ids.
import type { Clone } from '../clone/clone.ts';
import type { Worktree } from '../worktree.ts';
import { closeOnlyOwnIssue, type OwnIssue } from './closing-words.ts';
import { readCommit, type Commit } from './commit.ts';
import { Refusal } from './refusal.ts';
import { signCommit, signingGit, type Signer } from './sign.ts';

export interface Revision {
  /** An admitted commit, and those of its history that no branch of the remote has. */
  head: string;
  unpushed: readonly string[];
  /** Commits whose history keeps its ids. */
  published: readonly string[];
  ownIssue?: OwnIssue;
  signer?: Signer;
  signal: AbortSignal;
}

export interface Revised {
  head: string;
  /** By the id of the original. */
  copies: ReadonlyMap<string, string>;
  /** Whether a message would have closed another issue. */
  isReworded: boolean;
}

/** The new messages, by commit. What a person had committed before the ticket began is theirs to word. */
async function reword({ active, record }: Worktree, { unpushed, ownIssue }: Revision): Promise<Map<string, Buffer>> {
  const { clone } = active.surroundings;
  const messages = new Map<string, Buffer>();
  for (const id of unpushed) {
    // One character to a byte, since a message may be in any encoding.
    const given = (await readCommit(clone, id)).message.toString('latin1');
    const message = closeOnlyOwnIssue(given, ownIssue);
    if (message !== given && !(await clone.git.isAncestor(id, record.start)))
      messages.set(id, Buffer.from(message, 'latin1'));
  }
  return messages;
}

function writeCommit({ git }: Clone, { tree, parents, others, message }: Commit): Promise<string> {
  const headers = [`tree ${tree}`, ...parents.map((parent) => `parent ${parent}`), ...others];
  const input = Buffer.concat([Buffer.from(`${headers.join('\n')}\n\n`, 'latin1'), message]);
  return git.text(['hash-object', '-w', '-t', 'commit', '--stdin'], { input });
}

/** Copies, in the clone, the commits that need a signature or another message. With none, it starts no process. */
export async function reviseCommits(worktree: Worktree, revision: Revision): Promise<Revised> {
  const { head, published, signer, signal } = revision;
  const { active, record } = worktree;
  const { clone } = active.surroundings;
  const messages = await reword(worktree, revision);
  const copies = new Map<string, string>();
  if (!signer && messages.size === 0) return { head, copies, isReworded: false };

  const settled = [...published, record.remoteHead, record.signedHead, await worktree.fetchedTip(record.branch)];
  const range = [head, '--not', ...settled.filter((commit) => typeof commit === 'string')];
  const signing = signer && signingGit(clone.git, signer, signal);
  for (const id of await clone.git.lines(['rev-list', '--ignore-missing', '--topo-order', '--reverse', ...range])) {
    const original = await readCommit(clone, id);
    const parents = original.parents.map((parent) => copies.get(parent) ?? parent);
    const copy = { ...original, parents, message: messages.get(id) ?? original.message };
    if (signing) copies.set(id, await signCommit(signing, copy));
    else if (messages.has(id) || original.parents.some((parent) => copies.has(parent)))
      copies.set(id, await writeCommit(clone, copy));
  }
  const revised = copies.get(head) ?? head;
  // The worktree only borrows the copies.
  await clone.pin(record.key, [head, revised]);
  return { head: revised, copies, isReworded: [...messages.keys()].some((id) => copies.has(id)) };
}

// The trees are the same, so the index and the files stay as they are.
const MOVE_BRANCHES = `branch=refs/heads/$1
moves=$(cat)
git update-ref -m 'Revised by Slipway' "$branch" "$3" "$2"
git for-each-ref --format='%(objectname) %(refname)' refs/heads | while read -r id ref; do
  copy=$(sed -n "s/^$id //p" <<<"$moves")
  [ -z "$copy" ] || git update-ref "$ref" "$copy" "$id"
done`;

/** Revises the ticket's branch, which is at `revision.head`, and has the worktree go on from the result. */
export async function reviseBranch(worktree: Worktree, revision: Revision): Promise<Revised> {
  const { head, signer, signal } = revision;
  const { branch } = worktree.record;
  const revised = await reviseCommits(worktree, revision);
  if (revised.head === head) return revised;

  const input = [...revised.copies].map((pair) => `${pair.join(' ')}\n`).join('');
  const { code } = await worktree.active.attempt(MOVE_BRANCHES, [branch, head, revised.head], { input, signal });
  if (code !== 0) {
    throw new Refusal({
      code: 'work-moved',
      message: `${branch} changed while its commits were being ${signer ? 'signed' : 'reworded'}.`,
      nextStep: 'Let other git commands finish, then push again.',
    });
  }
  if (signer) await worktree.update({ signedHead: revised.head });
  return revised;
}
