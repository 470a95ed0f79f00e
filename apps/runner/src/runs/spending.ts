import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';

const spendingSchema = z.object({ runId: z.string(), usd: z.number() });

const fileIn = (worktreeFolder: string): string => path.join(worktreeFolder, 'spending.json');

/** Kept beside the worktree, so that a restart of the runner neither forgets a run's cost nor renews its budget. */
export function saveSpending(worktreeFolder: string, spending: z.infer<typeof spendingSchema>): void {
  const file = fileIn(worktreeFolder);
  writeFileSync(`${file}.new`, JSON.stringify(spending));
  renameSync(`${file}.new`, file);
}

export function spentEarlier(worktreeFolder: string, runId: string): number {
  const file = fileIn(worktreeFolder);
  // A power cut can leave it empty.
  const text = existsSync(file) ? readFileSync(file, 'utf8') : '';
  const spending = text ? spendingSchema.parse(JSON.parse(text)) : undefined;
  return spending?.runId === runId ? spending.usd : 0;
}
