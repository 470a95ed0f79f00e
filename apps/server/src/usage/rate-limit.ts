import type { Problem } from '@slipway/contract/errors';
import { makeWait } from '../dispatch/waits.ts';
import type { TicketChange } from '../tickets/change.ts';

const MINUTE_MS = 60_000;
/** For an API that does not say when. */
const USUAL_WAIT_MS = 5 * MINUTE_MS;
/** A reset that has passed must not make the ticket spin, and no vendor's limit outlasts a month. */
const SHORTEST_WAIT_MS = 2000;
const LONGEST_WAIT_MS = 32 * 24 * 60 * MINUTE_MS;

export function endOfWait(resetAt: string | null, now: number): Date {
  const stated = resetAt ? Date.parse(resetAt) - now : USUAL_WAIT_MS;
  return new Date(now + Math.min(Math.max(stated, SHORTEST_WAIT_MS), LONGEST_WAIT_MS));
}

/** For a run that has ended at a rate limit. The next run goes on with its work, and is no retry. */
export async function waitForReset(
  change: TicketChange,
  runId: string,
  { error, resetAt }: { error: Problem; resetAt: string | null },
  actor: string,
): Promise<void> {
  const { ticket, update, apply } = change;
  const until = endOfWait(resetAt, Date.now());
  const when = `${until.toISOString().slice(0, 19).replace('T', ' ')} UTC`;
  const nextStep = resetAt
    ? `Nothing to do: it goes on by itself at ${when}, when the limit resets.`
    : `Nothing to do: the API named no reset, so it tries again at ${when}.`;
  await apply('run-limited', { actor, error });
  update({ firstRunId: ticket.firstRunId ?? runId });
  await makeWait(change, { topic: `rate-limit:${ticket.id}`, problem: { ...error, nextStep }, until });
}
