import type { Problem } from '@slipway/contract/errors';
import { DEFAULT_ROUNDS, type ProjectSettings } from '@slipway/contract/settings';
import { SLIPWAY, type Context } from '../context.ts';
import { changeTicket, type LockedTicket } from '../tickets/change.ts';
import { addFollowUps, type FollowUp } from './messages.ts';
import { roundsSpent } from './rounds.ts';

type Facts = Pick<LockedTicket, 'state' | 'asking' | 'findings' | 'reviewedHead'>;

const DESCRIPTIONS = {
  review: 'There are new review comments',
  checks: 'CI failed',
  conflict: 'The branch conflicts with its target',
};

export const followUpSettings = ({ settings }: { settings: unknown }) => ({
  reviews: true,
  ci: true,
  conflicts: true,
  rounds: DEFAULT_ROUNDS.followUps,
  ...(settings as ProjectSettings).followUps,
});

/** Whatever a ticket does not take now is found again once it is back in review. */
export function takesFollowUp({ state, asking, findings, reviewedHead }: Facts, reason: FollowUp['reason']): boolean {
  if (state === 'in_review') return true;
  // Comments join a run that has not begun.
  if (state === 'queued') return reason === 'review';
  if (state !== 'needs_input' || reviewedHead === null || (findings as unknown[]).length > 0) return false;
  const asked = (asking as Problem | null)?.code;
  if (asked === 'rounds-spent') return true;
  return reason === 'review' && (asked === undefined || asked === 'ci-unmended');
}

/**
 * Starts one run for all that is new among `found`, or asks a person if the automatic rounds are spent. `head` is the
 * ticket's, as it was when they were found.
 */
export async function startFollowUp(
  context: Context,
  ticketId: number,
  { found, head, rounds }: { found: readonly FollowUp[]; head: string | null; rounds: number },
): Promise<void> {
  const update = await changeTicket(context, ticketId, async (change) => {
    const { tx, ticket, apply } = change;
    const causes = found.flatMap(({ cause }) => cause ?? []);
    const known = await tx.message.findMany({ where: { ticketId, cause: { in: causes } }, select: { cause: true } });
    const fresh = found.filter(
      ({ cause, reason }) => takesFollowUp(ticket, reason) && !known.some((message) => message.cause === cause),
    );
    const [first] = fresh;
    if (!first || ticket.head !== head) return undefined;

    const total = await addFollowUps(change, fresh);
    const what = DESCRIPTIONS[first.reason];
    if (ticket.automaticRounds < rounds) await apply('follow-up', { actor: SLIPWAY, note: what });
    else await apply('rounds-spent', { actor: SLIPWAY, asking: roundsSpent(rounds, what) });
    return { key: ticket.key, total };
  });
  if (update) context.live.publish({ type: 'transcript', ...update });
}
