import type { PullRequest } from '@slipway/connectors/code-host';
import type { Ticket } from '@slipway/contract/api/tickets';
import type { Problem } from '@slipway/contract/errors';
import type { TicketRow } from '@slipway/store/database';
import type { TicketChange } from '../tickets/change.ts';

export type StoredPull = NonNullable<Ticket['pullRequest']>;

/** A ticket's `pullWaiting`. `staleSince` is set if its pull request could not be read. */
export type StaleMark = Problem & { staleSince?: string };

const CODE_HOST = 'code host';

export const storedPull = ({ url, number, draft, state }: PullRequest): StoredPull => ({ url, number, draft, state });

export function describePull({
  pullRequest,
  pullWaiting,
}: Pick<TicketRow, 'pullRequest' | 'pullWaiting'>): Ticket['pullRequest'] {
  const staleSince = (pullWaiting as StaleMark | null)?.staleSince;
  return pullRequest && staleSince
    ? { ...(pullRequest as StoredPull), staleSince }
    : (pullRequest as StoredPull | null);
}

/** The code host owns a pull request's state, and the ticket follows it. */
export async function recordPull({ update, apply }: TicketChange, pull: PullRequest): Promise<void> {
  update({ pullRequest: storedPull(pull), mergedHead: pull.state === 'merged' ? pull.head : null });
  if (pull.state === 'open') return;
  await apply(pull.state, { actor: CODE_HOST, note: `Pull request #${pull.number} was ${pull.state}` });
}
