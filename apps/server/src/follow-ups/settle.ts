import type { PullRequestStatus } from '@slipway/connectors/code-host';
import type { Problem } from '@slipway/contract/errors';
import { SLIPWAY, type Context } from '../context.ts';
import { changeTicket } from '../tickets/change.ts';
import { ciCause, conflictCause } from './messages.ts';

export const waitsForMending = (asking: unknown): boolean =>
  ['rounds-spent', 'ci-unmended'].includes((asking as Problem | null)?.code ?? '');

/** A person may mend the branch, or run a job again, instead of replying. Then nothing is asked of them any more. */
export function settleMended(context: Context, ticketId: number, status: PullRequestStatus): Promise<void> {
  const standing = [
    ...(status.ci === 'failed' || status.ci === 'pending' ? [ciCause(status.head)] : []),
    ...(status.mergeability === 'clean' ? [] : [conflictCause(status.head)]),
  ];
  return changeTicket(context, ticketId, async ({ tx, ticket, apply }) => {
    if (!waitsForMending(ticket.asking)) return;
    const { count } = await tx.message.deleteMany({
      where: { ticketId, state: 'undelivered', reason: { in: ['checks', 'conflict'] }, cause: { notIn: standing } },
    });
    const stillFails =
      (ticket.asking as unknown as Problem).code === 'ci-unmended' &&
      (await tx.message.count({ where: { ticketId, reason: 'checks', cause: { in: standing } } })) > 0;
    if (stillFails || ticket._count.messages > count) return;
    await apply('follow-up-settled', { actor: SLIPWAY, note: 'The pull request needs no mending any more' });
  });
}
