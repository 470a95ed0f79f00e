import { DAY_MS } from '@slipway/contract/retention';
import type { Context } from '../context.ts';
import { forgetScreenshots } from '../runs/screenshots.ts';
import { lockTicket } from '../tickets/change.ts';
import { eachTicket, endedBefore } from '../tickets/ended.ts';
import { appendToTranscript } from './append.ts';

const KEPT_DAYS = 90;

/** Replaces the transcripts of tickets that ended long ago with a line that says so. */
export async function expireTranscripts({ db }: Context): Promise<void> {
  const now = Date.now();
  const where = { ...endedBefore(new Date(now - KEPT_DAYS * DAY_MS)), transcript: { some: { runId: { not: null } } } };
  for await (const { id } of eachTicket(db, where)) {
    await db.$transaction(async (tx) => {
      await lockTicket(tx, id);
      if ((await tx.ticket.count({ where: { ...where, id } })) === 0) return;
      await tx.transcriptBatch.deleteMany({ where: { ticketId: id } });
      await forgetScreenshots(tx, id);
      const text = `The transcript was deleted ${KEPT_DAYS} days after the ticket ended.`;
      await appendToTranscript(tx, id, [{ at: now, event: { type: 'notice', level: 'info', text } }]);
    });
  }
}
