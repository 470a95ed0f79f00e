import type { TimedEvent } from '@slipway/contract/events';
import type { Lease } from '@slipway/contract/runner-protocol';
import type { Transaction } from '@slipway/store/database';
import { SlipwayError } from '@slipway/contract/errors';
import type { Context } from '../context.ts';
import { findOwnRun } from '../runs/with-lease.ts';
import { addMarks } from '../runs/steps.ts';
import { lockTicket } from '../tickets/change.ts';
import { activityOf } from './activity.ts';
import { transcriptLength } from './read.ts';

/** A page reads whole batches, so a batch stays small. */
const BATCH_BYTES = 128 * 1024;

type Origin = Lease & { from: number };

/** Stores the events that are new. `stored` counts all of the attempt's, and is where the next call must start. */
export async function appendEvents(
  { db, live }: Context,
  runnerId: string,
  { runId, attempt, from, events }: Origin & { events: TimedEvent[] },
): Promise<{ stored: number }> {
  const run = await findOwnRun(db, runnerId, runId);
  if (!run || attempt > run.attempt) {
    const message = `This runner has no attempt ${attempt} of run ${runId}.`;
    throw new SlipwayError({ code: 'unknown-run', message, nextStep: 'Check that it is talking to the right server.' });
  }
  const { ticketId, ticket } = run;

  const { stored, total, phase, activity } = await db.$transaction(async (tx) => {
    await lockTicket(tx, ticketId);
    const last = await tx.transcriptBatch.findFirst({
      where: { runId, attempt },
      orderBy: { from: 'desc' },
      select: { from: true, count: true },
    });
    const known = (last?.from ?? 0) + (last?.count ?? 0);
    const fresh = from > known ? [] : events.slice(known - from);
    if (fresh.length === 0) return { stored: known };

    const total = await appendToTranscript(tx, ticketId, fresh, { runId, attempt, from: known });
    const phase = await addMarks(tx, { runId, attempt }, fresh);
    const activity = activityOf(fresh);
    if (activity !== undefined) await tx.$executeRaw`UPDATE "Run" SET activity = ${activity} WHERE id = ${runId}`;
    return { stored: known + fresh.length, total, phase, activity };
  });

  if (total !== undefined) live.publish({ type: 'transcript', key: ticket.key, total });
  if (activity !== undefined) live.publish({ type: 'activity', key: ticket.key, text: activity });
  if (phase) live.publish({ type: 'ticket', key: ticket.key }, { type: 'runners' });
  return { stored };
}

/** The caller holds the ticket's lock, which keeps positions free of gaps. Resolves to the transcript's new length. */
export async function appendToTranscript(
  tx: Transaction,
  ticketId: number,
  events: TimedEvent[],
  origin?: Origin,
): Promise<number> {
  const start = await transcriptLength(tx, ticketId);
  const data = splitIntoBatches(events).map(({ offset, lines, bytes }) => ({
    ticketId,
    position: start + offset,
    count: lines.length,
    bytes,
    events: `[${lines.join(',')}]`,
    ...(origin && { ...origin, from: origin.from + offset }),
  }));
  await tx.transcriptBatch.createMany({ data });
  return start + events.length;
}

function splitIntoBatches(events: TimedEvent[]): { offset: number; lines: string[]; bytes: number }[] {
  const batches: ReturnType<typeof splitIntoBatches> = [];
  for (const [offset, event] of events.entries()) {
    const line = JSON.stringify(event);
    const bytes = Buffer.byteLength(line);
    const open = batches.at(-1);
    if (open && open.bytes + bytes <= BATCH_BYTES) {
      open.lines.push(line);
      open.bytes += bytes;
    } else {
      batches.push({ offset, lines: [line], bytes });
    }
  }
  return batches;
}
