import { median, repeat } from '../measure/time.ts';
import type { Report } from '../report.ts';

/** `bytes` is the size of what came back, or for a webhook of what was sent. */
export interface Sample {
  ms: number;
  bytes: number;
}
export type Probe<Subject> = (subject: Subject, round: number) => Promise<Sample>;
export type Pair<Subject> = { usual: Subject; large: Subject };
export type Gap = Pair<Sample> & { name: string };

export const SCALE = 10;
/** What counts as flat. */
const FLAT = 2;

export async function sampleOf(task: () => Promise<unknown>): Promise<Sample> {
  const startedAt = performance.now();
  const result = await task();
  const ms = performance.now() - startedAt;
  return { ms, bytes: (typeof result === 'string' ? result : JSON.stringify(result ?? null)).length };
}

/** The two sizes take turns, so that both meet the same machine. The first round only warms them up. */
export async function compare<Subject>(
  { usual, large }: Pair<Subject>,
  probes: Record<string, Probe<Subject>>,
  rounds: number,
): Promise<Gap[]> {
  const gaps: Gap[] = [];
  for (const [name, probe] of Object.entries(probes)) {
    const turns = await repeat(rounds + 1, async (round) => ({
      usual: await probe(usual, round),
      large: await probe(large, round),
    })).catch((cause: unknown) => Promise.reject(new Error(`Could not time ${name}`, { cause })));
    turns.shift();
    const middle = (size: keyof Pair<Sample>): Sample => ({
      ms: median(turns.map((turn) => turn[size].ms)),
      bytes: median(turns.map((turn) => turn[size].bytes)),
    });
    gaps.push({ name, usual: middle('usual'), large: middle('large') });
  }
  return gaps;
}

/** Worst first. A cost may stay flat, or grow as its result does. */
export function reportGaps(report: Report, gaps: readonly Gap[]): void {
  const ratioOf = ({ usual, large }: Gap): number => large.ms / usual.ms;
  for (const { name, usual, large } of gaps.toSorted((a, b) => ratioOf(b) - ratioOf(a))) {
    const baseline = { name: 'usual', value: usual.ms };
    const atMost = Math.max(FLAT, large.bytes / Math.max(1, usual.bytes));
    report.figure({ name, unit: 'ms', value: large.ms, baseline, atMost });
  }
}
