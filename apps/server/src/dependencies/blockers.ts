import { SlipwayError } from '@slipway/contract/errors';
import { limits } from '@slipway/contract/limits';
import type { BlockerStatus } from '@slipway/contract/relations';
import type { Transaction } from '@slipway/store/database';
import { SLIPWAY, type Context } from '../context.ts';
import { invalidRequest } from '../http/errors.ts';
import { changeTicket, type TicketChange } from '../tickets/change.ts';
import { orUnknown, whereKey } from '../tickets/view.ts';
import { findWay, statusOf } from './decide.ts';

/** A ticket's key, or something that exists only in a tracker. */
export type NewBlocker = string | { key: string; title: string; url: string | null; status: BlockerStatus };

type Owner = Pick<TicketChange['ticket'], 'id' | 'key' | 'campaignName'>;

/** Two changes at once could each add half of a cycle. */
const GRAPH_LOCK = 0x626c6f63;
const KEYS_IN_CYCLE = 20;

async function refuseCycle(tx: Transaction, ticket: Owner, blockerKeys: string[]): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(${GRAPH_LOCK}::bigint)`;
  // It walks from the ticket to those that wait for it, of which a new ticket has none.
  const rows = await tx.$queryRaw<{ key: string; blockers: string[] }[]>`
    WITH RECURSIVE behind AS (
      SELECT "ticketId", key FROM "Blocker" WHERE "blockerId" = ${ticket.id} AND NOT "isWaived"
      UNION
      SELECT next.* FROM behind, LATERAL (
        SELECT "ticketId", key FROM "Blocker" WHERE "blockerId" = behind."ticketId" AND NOT "isWaived" OFFSET 0
      ) next
    )
    SELECT (SELECT key FROM "Ticket" WHERE id = "ticketId"), array_agg(key) AS blockers FROM behind GROUP BY "ticketId"`;
  const way = findWay(new Map(rows.map(({ key, blockers }) => [key, blockers])), blockerKeys, ticket.key);
  if (!way) return;
  const shown = way.length > KEYS_IN_CYCLE ? [...way.slice(0, KEYS_IN_CYCLE - 1), '…', ticket.key] : way;
  throw new SlipwayError({
    code: 'dependency-cycle',
    message: `That would make a cycle, in which each waits for the next: ${[ticket.key, ...shown].join(' → ')}.`,
    nextStep: 'Leave this blocker out, or first remove another in the cycle with `slipway ticket unblock`.',
  });
}

/** Stores the rows, and nothing else. `isFromTracker` ones do not undo a person's waiver. */
export async function addBlockerRows(
  tx: Transaction,
  ticket: Owner,
  blockers: readonly NewBlocker[],
  isFromTracker: boolean,
): Promise<void> {
  const ticketId = ticket.id;
  const keys = [...new Set(blockers.flatMap((one) => (typeof one === 'string' ? [whereKey(one).key] : [])))];
  const found = await tx.ticket.findMany({
    where: { key: { in: keys } },
    select: { id: true, key: true, title: true },
  });
  const waived = await tx.blocker.findMany({ where: { ticketId, isWaived: true }, select: { key: true } });
  const counted = isFromTracker ? keys.filter((key) => !waived.some((row) => row.key === key)) : keys;
  const rows = [
    ...keys.map((key) => {
      const { id, title } = orUnknown(key, found.find((row) => row.key === key) ?? null);
      return { key, title, blockerId: id, isExternal: false, status: 'open' as const };
    }),
    ...blockers.flatMap((one) => (typeof one === 'string' ? [] : [{ ...one, blockerId: null, isExternal: true }])),
  ];
  if (counted.length > 0) await refuseCycle(tx, ticket, counted);
  for (const row of rows) {
    await tx.blocker.upsert({
      where: { ticketId_key: { ticketId, key: row.key } },
      create: { ...row, ticketId, isFromTracker },
      update: isFromTracker ? row : { ...row, isWaived: false },
    });
  }
  if ((await tx.blocker.count({ where: { ticketId, isWaived: false } })) > limits.blockersPerTicket) {
    const message = `A ticket can have at most ${limits.blockersPerTicket} blockers.`;
    throw invalidRequest(message, 'Leave out those that another blocker already waits for.');
  }
}

/** Brings each blocker's status up to date, and returns the worst that counts. */
export async function readBlocking(tx: Transaction, ticket: Owner): Promise<'open' | 'dropped' | null> {
  const rows = await tx.blocker.findMany({
    where: { ticketId: ticket.id, isWaived: false },
    include: { blocker: { select: { state: true, campaign: { select: { name: true, state: true } } } } },
  });
  const statuses = new Set<BlockerStatus>();
  for (const { id, blocker, isExternal, status: known } of rows) {
    const ifGone = isExternal || known === 'done' ? known : 'dropped';
    const status = blocker ? statusOf(blocker, ticket.campaignName) : ifGone;
    if (status !== known) await tx.blocker.updateMany({ where: { id }, data: { status } });
    statuses.add(status);
  }
  return (['dropped', 'open'] as const).find((status) => statuses.has(status)) ?? null;
}

/** Makes the ticket follow its blockers as they now are. It can be repeated. */
export async function settleBlockers({ tx, ticket, update, apply }: TicketChange, actor = SLIPWAY): Promise<void> {
  const blocking = await readBlocking(tx, ticket);
  const wasAsked = ticket.blocking === 'asked';
  if (blocking === (wasAsked ? 'dropped' : ticket.blocking)) return;
  update({ blocking });
  if (wasAsked) await apply('blocker-settled', { actor });
}

/** Runs `work`, and has the ticket follow. A blocker that ended meanwhile did not see the new rows, so it looks twice. */
export async function changeBlockers(
  context: Context,
  id: number,
  actor: string,
  work: (change: TicketChange) => Promise<void>,
): Promise<void> {
  await changeTicket(context, id, async (change) => {
    await work(change);
    await settleBlockers(change, actor);
  });
  await changeTicket(context, id, settleBlockers);
}

/** Replaces the blockers that came from the ticket's tracker. Those that people added or waived here stay so. */
export function setTrackerBlockers(context: Context, id: number, blockers: readonly NewBlocker[]): Promise<void> {
  return changeBlockers(context, id, SLIPWAY, async ({ tx, ticket }) => {
    const keys = blockers.map((one) => (typeof one === 'string' ? whereKey(one).key : one.key));
    await tx.blocker.deleteMany({ where: { ticketId: id, isFromTracker: true, key: { notIn: keys } } });
    await addBlockerRows(tx, ticket, blockers, true);
  });
}

export async function addBlockers({ tx, ticket }: TicketChange, keys: readonly string[]): Promise<void> {
  if (ticket.reviewedHead !== null || ticket.liveRun || ticket.state === 'declined') {
    const message = `Cannot block ${ticket.key}: it ${ticket.state === 'declined' ? 'was declined' : 'has already started'}.`;
    const nextStep =
      'Blockers keep a ticket from starting. One that has pushed nothing can be cancelled, blocked and retried.';
    throw new SlipwayError({ code: 'wrong-state', message, nextStep });
  }
  await addBlockerRows(tx, ticket, keys, false);
}

export async function removeBlocker({ tx, ticket }: TicketChange, given: string): Promise<void> {
  const where = { ticketId: ticket.id, key: { in: [given.trim(), whereKey(given).key] }, isWaived: false };
  const deleted = await tx.blocker.deleteMany({ where: { ...where, isFromTracker: false } });
  const waived = await tx.blocker.updateMany({ where, data: { isWaived: true } });
  if (deleted.count + waived.count > 0) return;
  throw new SlipwayError({
    code: 'unknown-blocker',
    message: `${given} is not a blocker of ${ticket.key}.`,
    nextStep: `See its blockers with \`slipway ticket show ${ticket.key}\`.`,
  });
}
