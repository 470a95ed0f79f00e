import type { Context } from '../context.ts';
import { forgetScreenshots } from '../runs/screenshots.ts';
import { lockTicket } from '../tickets/change.ts';
import { ENDED_STATES } from '../tickets/transitions.ts';
import { appendToTranscript } from './append.ts';

const KEPT_DAYS = 90;
const TICKETS_PER_PASS = 200;

/** Replaces the transcripts of tickets that ended long ago with a line that says so. */
export async function expireTranscripts({ db }: Context): Promise<void> {
  const now = Date.now();
  const where = {
    state: { in: [...ENDED_STATES] },
    updatedAt: { lt: new Date(now - KEPT_DAYS * 86_400_000) },
    transcript: { some: { runId: { not: null } } },
  };
  for (const { id } of await db.ticket.findMany({ where, select: { id: true }, take: TICKETS_PER_PASS })) {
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
