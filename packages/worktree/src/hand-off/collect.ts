import { commitIdSchema } from '@slipway/contract/work';
import { gitsWords } from '../clone/remote-errors.ts';
import type { Worktree } from '../worktree.ts';
import { ALL_WORK, COMMITTED_WORK } from './collect-scripts.ts';
import { Refusal } from './refusal.ts';

export interface CollectedWork {
  head: string;
  /** Commits that had been pushed were rewritten. */
  rewritten: boolean;
  /** Paths whose changes are not part of it. */
  uncommitted: string[];
  /** Work that stays behind in the worktree, such as "the branch spike". */
  left: string[];
}

function refusalFor(reason: string, branch: string): Refusal {
  const [code, detail] = [reason.split(' ', 1)[0], reason.slice(reason.indexOf(' ') + 1)];
  const refusal = (message: string, nextStep: string): Refusal =>
    new Refusal({ code: `work-${code}`, message, nextStep });
  if (code === 'off-branch') {
    return refusal(
      `HEAD is not on ${branch}, the only branch that is pushed.`,
      `Run \`git switch ${branch}\` and merge the work into it.`,
    );
  }
  if (code === 'unfinished') {
    return refusal(`The worktree is in the middle of ${detail}.`, 'Finish or abort it; `git status` shows how.');
  }
  if (code === 'dropped') {
    return refusal(
      `${branch} no longer has commits that are on the remote, and that people may have made.`,
      `Run \`git merge ${detail}\`, and leave those commits as they are.`,
    );
  }
  if (code === 'diverged') {
    return refusal(
      `HEAD and ${branch} each have commits that the other lacks, and they do not merge cleanly.`,
      `Bring the work that counts onto ${branch}, and switch to it.`,
    );
  }
  return refusal(
    `There is no new work on ${branch}, but there is on: ${detail}.`,
    `Merge the work that counts into ${branch}, or delete those branches.`,
  );
}

async function collect(
  worktree: Worktree,
  script: string,
  { input, signal }: { input?: string; signal: AbortSignal },
): Promise<CollectedWork> {
  const { active, record } = worktree;
  const { branch, head: known, remoteHead, base, start } = record;
  const fetched = remoteHead && ((await worktree.fetchedTip(branch)) ?? remoteHead);
  const sharing = worktree.users > 1 ? 'shared' : 'alone';
  const args = [branch, known, remoteHead ?? '', fetched ?? '', start === base ? '' : start, sharing];
  // The hand-off's sandbox is built meanwhile.
  const [{ code, stdout, stderr }] = await Promise.all([
    active.attempt(script, args, { input, signal }),
    active.warm('git'),
  ]);
  const lines = stdout.toString().split('\n');
  const all = (word: string): string[] =>
    lines.filter((line) => line.startsWith(`${word} `)).map((line) => line.slice(word.length + 1));
  const [reason] = all('refuse');
  if (reason) throw refusalFor(reason, branch);
  const head = commitIdSchema.safeParse(all('head')[0]);
  if (code !== 0 || !head.success) {
    throw new Refusal({
      code: 'work-unreadable',
      message: `Git could not collect the work in the worktree: ${gitsWords(stderr)}`,
      nextStep: 'Mend what git names, so that `git add --all` and `git commit` work.',
    });
  }
  return {
    head: head.data,
    rewritten: lines.includes('rewritten'),
    uncommitted: all('uncommitted'),
    left: all('left'),
  };
}

/** For an agent that is still at work: its files and HEAD are left as they are. */
export const collectCommittedWork = (worktree: Worktree, signal: AbortSignal): Promise<CollectedWork> =>
  collect(worktree, COMMITTED_WORK, { signal });

/** Commits what the agent left uncommitted, and brings its work onto the ticket's branch from wherever it is. */
export const collectAllWork = (worktree: Worktree, message: string, signal: AbortSignal): Promise<CollectedWork> =>
  collect(worktree, ALL_WORK, { input: message, signal });
