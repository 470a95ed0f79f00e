import type { Ticket } from '@slipway/contract/api/tickets';
import type { Problem } from '@slipway/contract/errors';
import type { relationFields } from '@slipway/contract/relations';
import type { Prisma, TicketRow } from '@slipway/store/database';
import { explainBlockers } from './decide.ts';

export const relationsInclude = {
  wait: { select: { problem: true } },
  blockers: {
    where: { isWaived: false },
    orderBy: { id: 'asc' },
    include: { blocker: { select: { title: true, state: true, campaignName: true } } },
  },
} satisfies Prisma.TicketInclude;

/** A ticket that has just been inserted has none of them. */
export type Relations = Partial<
  Pick<Prisma.TicketGetPayload<{ include: typeof relationsInclude }>, 'wait' | 'blockers'>
>;

export function describeRelations(ticket: TicketRow & Relations): Pick<Ticket, keyof typeof relationFields> {
  const { campaignName, paths, plannedPaths, allowOverlap, blockers = [] } = ticket;
  return {
    campaign: campaignName,
    blockers: blockers.map(({ key, title, status, url, blocker }) => ({
      key,
      title: blocker?.title ?? title,
      status,
      isTicket: blocker !== null,
      url,
    })),
    paths,
    plannedPaths,
    allowOverlap,
    conflicts: ticket.conflicts as Ticket['conflicts'],
  };
}

/** The tickets of a topic share one problem, in whose commands KEY stands for each one's own. */
function problemOfWait({ key, wait }: TicketRow & Relations): Problem | null {
  const problem = wait?.problem as Problem | undefined;
  return problem
    ? { ...problem, nextStep: problem.nextStep.replace(/(`slipway ticket \w+) KEY\b/g, `$1 ${key}`) }
    : null;
}

/** What keeps a ticket out of its lane, whatever the runners are doing. */
export function explainHeldBack(ticket: TicketRow & Relations): Problem | null {
  const { key, state, blocking, blockers = [] } = ticket;
  if (state === 'needs_input' ? blocking !== 'asked' : state !== 'queued') return null;
  if (blocking === null || ticket.reviewedHead !== null) return problemOfWait(ticket);
  const detour = blockers.find(({ status, blocker }) => status === 'open' && blocker?.state === 'merged');
  return explainBlockers(key, describeRelations(ticket).blockers, detour?.blocker?.campaignName ?? undefined);
}
