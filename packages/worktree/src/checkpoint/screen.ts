import { MEBIBYTE } from '@slipway/contract/limits';
import { outputOf } from '@slipway/system/processes';
import type { Git } from '../git.ts';
import { enforcePolicy, readSizes, type HandOffPolicy } from '../hand-off/policy.ts';
import { Refusal } from '../hand-off/refusal.ts';
import { findSecrets } from '../hand-off/secret-scan.ts';
import { GITLINK_MODE, listUnpushed } from '../hand-off/unpushed.ts';
import { asText } from '../retention/contents.ts';

export const INCLUDED = "it was copied from a person's checkout";
export const NESTED = 'it belongs to a submodule or a nested repository';
export const TOO_LARGE = 'it is too large';
export const SECRET = 'it holds a secret';

export interface LeftOut {
  name: string;
  cause: string;
}

/** Holds a checkpoint to the hand-off's rules. Where a hand-off would refuse all, this leaves out the part at fault. */
export class Screen {
  private readonly faults = new Map<string, string | undefined>();

  /** `git` works in a quarantine, with an index of its own. `published` commits need no look. */
  constructor(
    private readonly git: Git,
    private readonly policy: HandOffPolicy,
    private readonly published: string[],
  ) {}

  /** Why a commit may not move, with its unpushed history. */
  async faultOf(head: string): Promise<string | undefined> {
    if (this.published.includes(head) || this.faults.has(head)) return this.faults.get(head);
    try {
      await enforcePolicy(this.git, { head, published: this.published }, this.policy);
      this.published.push(head);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.faults.set(head, error.message);
    }
    return this.faults.get(head);
  }

  /** Commits a snapshot's files on top of `parent`, or of nothing. A file at fault stays as the parent has it. */
  async files(snapshot: string, parent?: string): Promise<{ commit: string; leftOut: LeftOut[] }> {
    const { git, policy } = this;
    const base = parent ?? (await this.commit(await git.text(['mktree'])));
    const draft = await this.commit(`${snapshot}^{tree}`, base);
    const causes = await this.faultyFiles(draft, base);
    if (causes.size === 0) return { commit: draft, leftOut: [] };

    // Built up from the changes that pass, so that a name which is not UTF-8 cannot slip through.
    const diff = await git.attempt(['diff-tree', '-r', '-z', '--no-renames', base, draft]);
    outputOf(diff, 'git diff-tree');
    const entries = [...diff.stdout.toString('latin1').matchAll(/:\d+ (\d+) \w+ (\w+) \w\0([^\0]*)\0/g)]
      .filter(([, , , path = '']) => !causes.has(policy.secrets.mask(asText(path))))
      .map(([, mode, id, path]) => `${mode} ${id}\t${path}\0`);
    await git.text(['read-tree', base]);
    await git.text(['update-index', '-z', '--index-info'], { input: Buffer.from(entries.join(''), 'latin1') });
    const commit = await this.commit(await git.text(['write-tree']), base);
    return { commit, leftOut: [...causes].map(([name, cause]) => ({ name, cause })) };
  }

  /** Causes by masked path. */
  private async faultyFiles(draft: string, base: string): Promise<Map<string, string>> {
    const { secrets, included, maxFileMb, waived } = this.policy;
    const { contents } = await listUnpushed(this.git, draft, [base]);
    const causes = new Map<string, string>();
    if (contents.length === 0) return causes;
    const sizes = await readSizes(this.git, { commits: [draft], contents });
    const rest = contents.filter(({ path, mode, id }) => {
      const cause =
        (included.includes(path) && INCLUDED) ||
        (mode === GITLINK_MODE && NESTED) ||
        ((sizes.get(id) ?? 0) > maxFileMb * MEBIBYTE && TOO_LARGE);
      if (cause) causes.set(secrets.mask(path), cause);
      return !cause;
    });
    for (const { path, fingerprint } of await findSecrets(this.git, { commits: [], contents: rest }, sizes, secrets)) {
      if (path !== null && !waived.includes(fingerprint)) causes.set(path, SECRET);
    }
    return causes;
  }

  private commit(tree: string, parent?: string): Promise<string> {
    return this.git.text(['commit-tree', tree, '-m', 'Checkpoint', ...(parent ? ['-p', parent] : [])]);
  }
}
