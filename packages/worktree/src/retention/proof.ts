import type { TicketStanding } from '@slipway/contract/retention';
import { commitIdSchema } from '@slipway/contract/work';
import type { Clone, RemoteRefs } from '../clone/clone.ts';
import { isMerged } from '../clone/merged.ts';
import { reachRemote, type RemoteAccess } from '../clone/remote-access.ts';
import { remoteError } from '../clone/remote-errors.ts';
import type { WorktreeRecord } from '../record.ts';

const HOST_TIMEOUT_MS = 5 * 60_000;

/** The remote, as a fetch has just seen it. */
export interface RemoteView {
  access: RemoteAccess;
  refs: RemoteRefs;
  target: string | undefined;
}

/** Tells which of a worktree's commits exist elsewhere. It asks only the clone and the remote, never the worktree. */
export class Proof {
  /** Commits whose whole history is accounted for. */
  readonly accounted: Set<string>;
  /** More such commits, which cost more to find. Each source is asked once, and only if there is need. */
  private readonly sources: Array<() => Promise<string | null | undefined>>;

  constructor(
    private readonly clone: Clone,
    private readonly remote: RemoteView,
    { base, remoteHead, campaignBranch }: WorktreeRecord,
    { head, pull }: Pick<TicketStanding, 'head' | 'pull'>,
  ) {
    // The base came from the remote. If people have since taken it out, it is still not this ticket's work.
    this.accounted = new Set([base, ...remote.refs.branches.values(), ...remote.refs.tags.values()]);
    // Only what was pushed can have been squashed: later commits hold even if they cancel each other out.
    const pushed = [...new Set([remoteHead, head])].filter((commit) => commit !== null);
    // A campaign's branch may be gone by now, with its work on the project's target.
    const targets = [campaignBranch && remote.refs.branches.get(campaignBranch), remote.target];
    this.sources = [
      async () => pull?.mergedHead,
      ...targets.flatMap((target) => pushed.map((commit) => () => this.ifMerged(commit, target))),
      async () => pull && this.fetchPullHead(pull.number),
    ];
  }

  async covers(commit: string): Promise<boolean> {
    if (this.accounted.has(commit)) return true;
    // The clone has had all that was ever pushed from this worktree.
    if (!(await this.isInClone(commit))) return false;
    while (!this.accounted.has(commit) && !(await this.isReachable(commit))) {
      const source = this.sources.shift();
      if (!source) return false;
      await this.accept(await source());
    }
    this.accounted.add(commit);
    return true;
  }

  /** For commits that `covers` cannot even look at: their ancestors may be merged, and should not be counted. */
  async exhaust(): Promise<void> {
    for (const source of this.sources.splice(0)) await this.accept(await source());
  }

  async isInClone(id: string): Promise<boolean> {
    return (await this.clone.objects.read(id)) !== undefined;
  }

  private async accept(commit: string | null | undefined): Promise<void> {
    if (commit && (await this.isInClone(commit))) this.accounted.add(commit);
  }

  private async isReachable(commit: string): Promise<boolean> {
    const input = [commit, ...[...this.accounted].map((id) => `^${id}`), ''].join('\n');
    return (await this.clone.git.text(['rev-list', '-1', '--stdin'], { input })) === '';
  }

  private async ifMerged(commit: string, target: string | undefined): Promise<string | undefined> {
    return target && (await this.isInClone(commit)) && (await isMerged(this.clone, commit, target))
      ? commit
      : undefined;
  }

  /** A code host keeps a pull request's head after its branch is gone. */
  private async fetchPullHead(number: number): Promise<string | undefined> {
    const { access } = this.remote;
    // The second is GitLab's name for it.
    const names = [`refs/pull/${number}/head`, `refs/merge-requests/${number}/head`];
    const ask = async (args: string[], refs: string[]): Promise<string> => {
      const { code, stdout, stderr } = await reachRemote(
        this.clone.git,
        access,
        [...args, '--', access.remote, ...refs],
        {
          timeoutMs: HOST_TIMEOUT_MS,
        },
      );
      if (code !== 0) throw remoteError(access.remote, stderr);
      return stdout.toString();
    };
    const listed = (await ask(['ls-remote'], names)).split('\n').map((line) => line.split('\t'));
    const [id, ref] = listed.find(([, name = '']) => names.includes(name)) ?? [];
    if (!ref) return undefined;
    const head = commitIdSchema.parse(id);
    if (!(await this.isInClone(head))) {
      const options = ['--quiet', '--no-tags', '--no-recurse-submodules', '--no-write-fetch-head', '--no-auto-gc'];
      await ask(['fetch', ...options], [ref]);
    }
    return head;
  }
}
