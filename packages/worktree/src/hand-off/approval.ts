import type { Settings } from '@slipway/contract/settings';
import type { Finding } from '@slipway/contract/work';
import ignore from 'ignore';
import type { Git } from '../git.ts';
import { findingOf } from './finding.ts';

export interface PushRange {
  head: string;
  /** Where `head` leaves the target. */
  fork: string;
  /** The commit of the target that the work started from. */
  base: string;
  /** What people have already accepted: the target, and the ticket's branch on the remote. */
  published: readonly string[];
}

/** By path: the mode and id that `to` has, for each path at which it differs from `from`. */
async function differences(git: Git, from: string, to: string): Promise<Map<string, string>> {
  const text = await git.text(['diff-tree', '-r', '-z', '--raw', '--no-renames', '--no-abbrev', from, to]);
  const entries = text.matchAll(/:\d+ (\d+) \w+ (\w+) \w\0([^\0]+)\0/g);
  return new Map([...entries].map(([, mode, id, path = '']) => [path, `${mode} ${id}`]));
}

async function protectedChanges(
  git: Git,
  { head, fork, base, published }: PushRange,
  patterns: readonly string[],
): Promise<Finding[]> {
  const protectedPaths = ignore().add(patterns);
  // A branch that was set back before its base could bring back an old workflow without changing it.
  const origin = (await git.isAncestor(base, fork)) ? fork : base;
  let changes = [...(await differences(git, origin, head))].filter(
    ([path]) => protectedPaths.ignores(path) || protectedPaths.ignores(`${path}/`),
  );
  for (const accepted of published) {
    if (changes.length === 0) break;
    const differing = await differences(git, accepted, head);
    changes = changes.filter(([path]) => differing.has(path));
  }
  return changes.map(([path, content]) =>
    findingOf(
      'protected-path',
      path,
      content,
      `${path} is protected, and was ${content.startsWith('000000') ? 'removed' : 'changed'}.`,
    ),
  );
}

/** What a person must approve before handed-off commits are pushed, since CI would run them with its secrets. */
export async function findApprovalsNeeded(
  git: Git,
  range: PushRange,
  { protect, approval }: Pick<Settings, 'protect' | 'approval'>,
): Promise<Finding[]> {
  if (range.published.includes(range.head)) return [];
  const findings = await protectedChanges(git, range, protect);
  if (approval === 'every-push') {
    findings.push(
      findingOf(
        'every-push',
        null,
        range.head,
        `This project has a person approve every push. This one ends at ${range.head.slice(0, 8)}.`,
      ),
    );
  }
  return findings;
}
