import { readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { gitEnv } from '@slipway/testkit/repositories';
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

/** Runs a bash script and gives the time that it took, by its own clock, so that starting it is not counted. */
export async function timeScript(script: string, cwd: string, env: Record<string, string> = {}): Promise<number> {
  const timed = `set -e; began=$EPOCHREALTIME; { ${script}\n} >&2; echo $began $EPOCHREALTIME`;
  const { stdout } = await execa('bash', ['--norc', '-c', timed], {
    cwd,
    extendEnv: false,
    env: { PATH: process.env.PATH, ...gitEnv, ...env },
  });
  const [began = 0, ended = 0] = stdout.split(' ').map(Number);
  return (ended - began) * 1000;
}

/** Runs a task several times, one after another. */
export async function repeat<Result>(times: number, task: (round: number) => Promise<Result>): Promise<Result[]> {
  const results: Result[] = [];
  for (let round = 0; round < times; round++) results.push(await task(round));
  return results;
}

/** Writes out what earlier steps left in the page cache, so that no measurement pays for another. */
export const settleDisk = (): Promise<unknown> => execa('sync');

async function busyTicks(): Promise<number> {
  const [user = 0, nice = 0, system = 0] = (await readFile('/proc/stat', 'utf8')).split(/\s+/).slice(1).map(Number);
  return user + nice + system;
}

/** Gives up after a while on a machine that is busy with something else. */
export async function untilQuiet(): Promise<void> {
  await settleDisk();
  for (let tries = 0; tries < 30; tries++) {
    const before = await busyTicks();
    await sleep(300);
    if ((await busyTicks()) - before <= 6) return;
  }
}
