import type { Ticket } from '@slipway/contract/api/tickets';
import { SlipwayError, type Problem } from '@slipway/contract/errors';
import type { Finding } from '@slipway/contract/work';
import { Prisma, type RunRow, type Transaction } from '@slipway/store/database';
import { SLIPWAY, type Context } from '../context.ts';
import { ANY_RUNNER } from '../dispatch/decide.ts';
import { roundsAfter, unreadReason } from '../follow-ups/rounds.ts';
import { signalRelations } from './relations.ts';
import { decideTransition, hasEnded, isClosed, type TicketEvent, type TicketFacts } from './transitions.ts';

export type TicketData = Prisma.TicketUncheckedUpdateInput;
export type LockedTicket = Awaited<ReturnType<typeof load>>;

export interface Cause {
  actor: string;
  note?: string;
  /** Kept on the ticket only if the event changes it. */
  error?: Problem;
  findings?: Finding[];
  asking?: Problem;
}

/** A ticket under lock. Whatever changes a ticket's runs, messages or transcript takes this lock first. */
export interface TicketChange {
  tx: Transaction;
  /** Follows `update`, `endRun` and `apply`. */
  ticket: LockedTicket;
  /** Is written with the commit. */
  update: (data: Partial<Record<keyof TicketData & keyof LockedTicket, unknown>> & TicketData) => void;
  endRun: (data?: Prisma.RunUncheckedUpdateInput) => Promise<void>;
  /** Throws if the event is refused. */
  apply: (event: TicketEvent, cause: Cause) => Promise<void>;
}

const VERBS: Partial<Record<TicketEvent, string>> = { comment: 'comment on', 'approve-plan': 'approve a plan of' };

const load = (tx: Transaction, id: number) =>
  tx.ticket.findUniqueOrThrow({
    where: { id },
    omit: { body: true },
    include: {
      liveRun: true,
      project: { select: { codeHost: true } },
      _count: { select: { messages: { where: { ticketId: id, state: 'undelivered' } } } },
    },
  });

/** Takes the lock alone, for a write that leaves the ticket's row as it is. */
export async function lockTicket(tx: Transaction, id: number): Promise<void> {
  await tx.$executeRaw`SELECT FROM "Ticket" WHERE id = ${id} FOR NO KEY UPDATE`;
}

/** Runs `work` in a transaction, and after the commit sets off whatever the ticket now needs. */
export async function changeTicket<Result>(
  context: Context,
  id: number,
  work: (change: TicketChange) => Promise<Result>,
): Promise<Result> {
  const { result, before, after } = await context.db.$transaction(async (tx) => {
    await lockTicket(tx, id);
    const before = await load(tx, id);
    const { change, save } = startChange(tx, { ...before });
    const result = await work(change);
    await save();
    return { result, before, after: change.ticket };
  });

  const { signals, live } = context;
  if (after.state !== before.state) {
    const ids = { ticket: after.key, run: (after.liveRun ?? before.liveRun)?.id };
    const error = (after.error as Problem | null)?.code;
    context.log.info({ ...ids, from: before.state, to: after.state, error }, 'A ticket has changed its state');
  }
  const freedSlot = before.liveRun !== null && after.liveRun === null;
  if (after.lane !== null || freedSlot) signals.emit('dispatch');
  if (after.pullStep !== null && after.pullStep !== before.pullStep) signals.emit('pullStep', id);
  signalRelations(context, before, after);
  if (after.liveRun?.stopping) askToStop(context, after.liveRun);
  if (hasEnded(after.state) && !hasEnded(before.state)) tellOfEnd(context, after);
  live.publish({ type: 'ticket', key: after.key });
  if (freedSlot) live.publish({ type: 'runners' });
  return result;
}

/** If this is lost, the runner learns of it from its next heartbeat. */
export function askToStop({ fleet, background }: Context, run: Pick<RunRow, 'id' | 'runnerId' | 'attempt'>): void {
  const runner = fleet.find(run.runnerId);
  if (runner) background.start('cancel a run', () => runner.call('cancelRun', { runId: run.id, attempt: run.attempt }));
}

function tellOfEnd({ fleet, background }: Context, { key, runnerId }: LockedTicket): void {
  const runner = runnerId && fleet.find(runnerId);
  if (runner) background.start('tell a runner that a ticket has ended', () => runner.call('ticketEnded', { key }));
}

function startChange(tx: Transaction, ticket: LockedTicket): { change: TicketChange; save: () => Promise<void> } {
  const pending: TicketData = {};

  const update: TicketChange['update'] = (data) => {
    Object.assign(pending, data);
    for (const [name, value] of Object.entries(data)) {
      Object.assign(ticket, { [name]: value === Prisma.DbNull ? null : value });
    }
  };

  const endRun: TicketChange['endRun'] = async (data) => {
    const freed = { liveTicketId: null, liveSlot: null, liveProjectId: null, liveSeat: null };
    const ended = { state: 'ended', endedAt: new Date(), ...freed } as const;
    await tx.run.updateMany({ where: { liveTicketId: ticket.id }, data: { ...data, ...ended } });
    ticket.liveRun = null;
    update({ updatedAt: ended.endedAt });
  };

  async function stopRun(run: RunRow): Promise<void> {
    // An attempt that no runner has claimed has no processes to wait for.
    if (run.state === 'queued') await endRun();
    else ticket.liveRun = await tx.run.update({ where: { id: run.id }, data: { stopping: true } });
  }

  const apply: TicketChange['apply'] = async (event, { actor, note, error, findings = [], asking }) => {
    const { id: ticketId, key, state: from, liveRun } = ticket;
    const decision = decideTransition(factsOf(ticket), event);
    if (decision.kind === 'stay') return;
    if (decision.kind === 'refuse') {
      const message = `Cannot ${VERBS[event] ?? event} ${key}: its state is ${from}.`;
      throw new SlipwayError({ code: 'wrong-state', message, nextStep: decision.nextStep });
    }

    const { state, pullStep, stoppedAtPull, nextRun } = decision;
    if (decision.stopRun && liveRun) await stopRun(liveRun);
    update({ state, pullStep, stoppedAtPull, pullAttempts: 0, pullRetryAt: null, pullWaiting: Prisma.DbNull });
    update({ error: state === 'failed' && error ? { ...error } : Prisma.DbNull, findings: nextRun ? [] : findings });
    update({ asking: state === 'needs_input' && asking ? { ...asking } : Prisma.DbNull });
    if (nextRun) {
      const isForUnread = nextRun.reason === 'reply' && event !== 'reply';
      const nextReason = isForUnread ? await unreadReason(tx, ticketId) : nextRun.reason;
      update({ nextReason, publishOnly: nextRun.publishOnly, firstRunId: null });
      update({ automaticRounds: roundsAfter(event, ticket.automaticRounds) });
    }
    if (state === from) return;
    if (hasEnded(state) || hasEnded(from)) update({ hasNews: true });
    const data = { ticketId, at: new Date(), actor, from, to: state, note: note ?? (error ?? asking)?.message };
    await tx.stateChange.createMany({ data });
  };

  async function save(): Promise<void> {
    if (Object.keys(pending).length === 0) return;
    // Blockers keep a ticket from starting its work, and never from mending what it has pushed.
    const isBlocked = ticket.blocking !== null && ticket.reviewedHead === null;
    if (isBlocked && ticket.blocking !== 'open' && ticket.state === 'queued' && !ticket.liveRun) {
      await apply('blocker-dropped', { actor: SLIPWAY, note: 'A blocker will not merge' });
      update({ blocking: 'asked' });
    }
    const { state, liveRun, runnerId, reviewedHead } = ticket;
    const isReady = state === 'queued' && !liveRun && !isBlocked;
    if (!isReady) update({ waitTopic: null });
    if (isClosed(state)) update({ conflicts: [] });
    update({
      lane: isReady && ticket.waitTopic === null ? (runnerId ?? ANY_RUNNER) : null,
      followed: reviewedHead !== null && !isClosed(state) ? true : null,
      updatedAt: new Date(),
    });
    await tx.ticket.updateMany({ where: { id: ticket.id }, data: pending });
  }

  return { change: { tx, ticket, update, endRun, apply }, save };
}

function factsOf(ticket: LockedTicket): TicketFacts {
  const { state, liveRun, hasStarted, pullStep, stoppedAtPull } = ticket;
  return {
    state,
    run: liveRun ? (liveRun.stopping ? 'stopping' : 'live') : 'none',
    hasStarted,
    opensPulls: ticket.project.codeHost !== 'git',
    hasOpenPull: (ticket.pullRequest as Ticket['pullRequest'])?.state === 'open',
    hasUnpublished: ticket.unpublished !== null,
    hasUndelivered: ticket._count.messages > 0,
    hasFindings: (ticket.findings as Finding[]).length > 0,
    asking: (ticket.asking as Problem | null)?.code,
    pullStep,
    stoppedAtPull,
  };
}
