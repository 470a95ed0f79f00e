import { messageOf } from '@slipway/contract/errors';
import { limits } from '@slipway/contract/limits';
import type { Ci, CiFailure, CiState } from './code-host.ts';
import { RetryLaterError } from './retry-later.ts';

export interface CiJob {
  name: string;
  url: string | null;
  state: Exclude<CiState, 'none'>;
  /** What it reported, for when there is no log. */
  summary: string;
  readLog?: () => Promise<string>;
}

export const combineStates = (states: readonly CiState[]): CiState =>
  (['failed', 'pending', 'passed'] as const).find((state) => states.includes(state)) ?? 'none';

export async function describeCi(jobs: readonly CiJob[]): Promise<Ci> {
  const failures: CiFailure[] = [];
  for (const [index, job] of jobs.filter(({ state }) => state === 'failed').entries()) {
    const log = index < limits.ciLogs ? await readLog(job) : '';
    failures.push({ name: job.name, url: job.url, log: log || job.summary });
  }
  return { state: combineStates(jobs.map(({ state }) => state)), failures };
}

/** Logs expire, and may need a permission of their own. The failure is still worth knowing of. */
async function readLog(job: CiJob): Promise<string> {
  try {
    return (await job.readLog?.()) ?? '';
  } catch (error) {
    if (error instanceof RetryLaterError) throw error;
    return `${job.summary}\n(The log could not be read: ${messageOf(error)})`.trim();
  }
}
