import type { TranscriptEntry } from '@slipway/contract/api/tickets';
import type { TimedEvent } from '@slipway/contract/events';
import { MEBIBYTE } from '@slipway/contract/limits';
import type { Transaction } from '@slipway/store/database';

/** A page ends with the batch that takes it past this size. */
const PAGE_BYTES = 2 * MEBIBYTE;

export async function transcriptLength(db: Transaction, ticketId: number): Promise<number> {
  const last = await db.transcriptBatch.findFirst({
    where: { ticketId },
    orderBy: { position: 'desc' },
    select: { position: true, count: true },
  });
  return last ? last.position + last.count : 0;
}

/** Costs the same at any offset: the index finds the batch that holds `from`. */
export async function readTranscript(
  db: Transaction,
  ticketId: number,
  { from, limit }: { from: number; limit: number },
): Promise<{ items: TranscriptEntry[]; total: number }> {
  const total = await transcriptLength(db, ticketId);
  const end = Math.min(from + limit, total);
  if (from >= end) return { items: [], total };

  const batches = await db.$queryRaw<{ position: number; runId: string | null; events: string }[]>`
    SELECT position, "runId", events FROM (
      SELECT position, "runId", events, sum(bytes) OVER (ORDER BY position) - bytes AS "bytesBefore"
      FROM "TranscriptBatch"
      WHERE "ticketId" = ${ticketId} AND position < ${end} AND position >= (
        SELECT max(position) FROM "TranscriptBatch" WHERE "ticketId" = ${ticketId} AND position <= ${from}
      )
    ) batch
    WHERE "bytesBefore" < ${PAGE_BYTES} ORDER BY position`;

  const items = batches.flatMap(({ position, runId, events }) =>
    (JSON.parse(events) as TimedEvent[]).map((event, index) => ({ ...event, position: position + index, runId })),
  );
  return { items: items.filter(({ position }) => position >= from && position < end), total };
}
