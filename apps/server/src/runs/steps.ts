import type { Phase, TimedEvent } from '@slipway/contract/events';
import type { Lease } from '@slipway/contract/runner-protocol';
import type { Step } from '@slipway/contract/steps';
import type { Transaction } from '@slipway/store/database';

/** A phase as a run's row keeps it. */
export type Mark = { at?: number; phase?: Phase; agent?: string; model?: string; afterFailure?: boolean };

/** The last mark of a run that failed. */
export const FAILED_HERE: Mark = { afterFailure: true };

/** A hand-off belongs to the step whose work it takes. */
const STEP_OF: Record<Phase, Step['name'] | undefined> = {
  fetch: 'prepare',
  worktree: 'prepare',
  setup: 'prepare',
  services: 'prepare',
  plan: 'plan',
  agent: 'build',
  'hand-off': undefined,
  checks: 'checks',
  review: 'review',
  push: 'publish',
};

/** Keeps the phases among a run's events, and resolves to the last. */
export async function addMarks(
  tx: Transaction,
  { runId, attempt }: Lease,
  events: readonly TimedEvent[],
): Promise<Phase | undefined> {
  const marks = events.flatMap(({ at, event }): Mark[] => (event.type === 'phase' ? [{ at, ...event }] : []));
  const phase = marks.at(-1)?.phase;
  if (!phase) return undefined;
  await tx.$executeRaw`
    UPDATE "Run" SET phase = ${phase}, marks = marks || (${{ marks }}::jsonb -> 'marks')
    WHERE id = ${runId} AND attempt = ${attempt}::bigint`;
  return phase;
}

export function stepsOf(marks: readonly Mark[], endedAt: Date | null): Step[] {
  const steps: Step[] = [];
  let previous: Phase | undefined;
  for (const { at, phase, agent = null, model = null, afterFailure } of marks) {
    const [name, last] = [phase && STEP_OF[phase], steps.at(-1)];
    const isNewRound = phase === 'agent' && previous === 'hand-off';
    previous = phase;
    if (last && afterFailure) last.failed = true;
    // Null for a time that is none.
    const startedAt = new Date(at ?? Number.NaN).toJSON() as string | null;
    if (!name || !startedAt || (name === last?.name && !isNewRound)) continue;
    if (last) last.endedAt = startedAt;
    steps.push({ name, startedAt, endedAt: null, agent, model, failed: false });
  }
  const last = steps.at(-1);
  // The runner's clock may be ahead of the server's.
  if (last && endedAt) last.endedAt = new Date(Math.max(endedAt.getTime(), Date.parse(last.startedAt))).toISOString();
  return steps;
}
