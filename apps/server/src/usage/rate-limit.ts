import type { Problem } from '@slipway/contract/errors';
import { makeWait } from '../dispatch/waits.ts';
import type { TicketChange } from '../tickets/change.ts';

const MINUTE_MS = 60_000;
/** For an API that does not say when. */
const USUAL_WAIT_MS = 5 * MINUTE_MS;
/** A reset that has passed must not make the ticket spin. */
const SHORTEST_WAIT_MS = 2000;
/** A far reset may be wrong, or the limit be raised before it. A try that is too early costs one refused request. */
const LONGEST_WAIT_MS = 24 * 60 * MINUTE_MS;

const inWords = (time: Date): string => `${time.toISOString().slice(0, 19).replace('T', ' ')} UTC`;

export function planWait(resetAt: string | null, now: number): { until: Date; nextStep: string } {
  const stated = resetAt ? Date.parse(resetAt) - now : USUAL_WAIT_MS;
  const until = new Date(now + Math.min(Math.max(stated, SHORTEST_WAIT_MS), LONGEST_WAIT_MS));
  const when = inWords(until);
  if (!resetAt) return { until, nextStep: `Nothing to do: the API named no reset, so it tries again at ${when}.` };
  const nextStep =
    stated > LONGEST_WAIT_MS
      ? `The API says that the limit resets at ${inWords(new Date(resetAt))}. It tries once a day, next at ${when}.`
      : `Nothing to do: it goes on by itself at ${when}, when the limit resets.`;
  return { until, nextStep };
}

/** For a run that has ended at a rate limit. The next run goes on with its work, and is no retry. */
export async function waitForReset(
  change: TicketChange,
  runId: string,
  { error, resetAt }: { error: Problem; resetAt: string | null },
  actor: string,
): Promise<void> {
  const { ticket, update, apply } = change;
  const { until, nextStep } = planWait(resetAt, Date.now());
  await apply('run-limited', { actor, error });
  update({ firstRunId: ticket.firstRunId ?? runId });
  await makeWait(change, { topic: `rate-limit:${ticket.id}`, problem: { ...error, nextStep }, until });
}
