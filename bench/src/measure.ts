import { execa } from 'execa';

export function percentile(samples: readonly number[], fraction: number): number {
  const sorted = samples.toSorted((a, b) => a - b);
  return sorted[Math.ceil(fraction * sorted.length) - 1] ?? Number.NaN;
}

export const median = (samples: readonly number[]): number => percentile(samples, 0.5);

export async function millisecondsOf(task: () => Promise<unknown>): Promise<number> {
  const startedAt = performance.now();
  await task();
  return performance.now() - startedAt;
}

/** Runs a task several times, one after another. */
export async function repeat<Result>(times: number, task: (round: number) => Promise<Result>): Promise<Result[]> {
  const results: Result[] = [];
  for (let round = 0; round < times; round++) results.push(await task(round));
  return results;
}

/** Writes out what earlier steps left in the page cache, so that no measurement pays for another. */
export const settleDisk = (): Promise<unknown> => execa('sync');
