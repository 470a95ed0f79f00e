import { createHash } from 'node:crypto';
import { outputOf } from '@slipway/system/processes';
import { splitSections } from '../retention/contents.ts';
import type { Worktree } from '../worktree.ts';
import { GLANCE } from './scripts.ts';

/** A cheap look at a worktree. */
export interface Glance {
  /** Changes whenever a checkpoint would. */
  fingerprint: string;
  /** Null for a detached HEAD. */
  headRef: string | null;
  /** Bytes by path: of the changed and untracked files, and of the conversation's, from the worktree's folder. */
  files: Map<string, number>;
  conversation: Map<string, number>;
}

function sizesOf(entries: readonly string[]): Map<string, number> {
  const matches = entries.map((entry) => /^(\d+) \S+ \.\/(.*)$/s.exec(entry) ?? []);
  return new Map(matches.map(([, bytes, path = '']) => [path, Number(bytes)]));
}

export async function glanceAt(
  { active, record }: Worktree,
  { withWork, signal }: { withWork: boolean; signal: AbortSignal },
): Promise<Glance> {
  const args = [record.conversation?.id ?? '', String(withWork)];
  const finished = await active.attempt(GLANCE, args, { withHome: true, signal });
  outputOf(finished, 'Git in the worktree');
  const section = splitSections(finished.stdout);
  const [head = ''] = section('refs');
  return {
    fingerprint: createHash('sha256').update(finished.stdout).digest('hex'),
    headRef: /^ref: (.+)$/.exec(Buffer.from(head, 'latin1').toString())?.[1] ?? null,
    files: sizesOf(section('files')),
    conversation: sizesOf(section('conversation')),
  };
}
