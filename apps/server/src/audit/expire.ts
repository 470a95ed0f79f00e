import type { Context } from '../context.ts';

const ENTRIES_PER_STEP = 5000;

/** Goes from the oldest by id, which spares the log an index by time. */
export async function expireAudit({ db }: Context, before: Date): Promise<void> {
  for (let deleted = ENTRIES_PER_STEP; deleted === ENTRIES_PER_STEP;) {
    deleted = await db.$executeRaw`
      DELETE FROM "AuditEntry"
      WHERE id IN (SELECT id FROM "AuditEntry" ORDER BY id LIMIT ${ENTRIES_PER_STEP}) AND at < ${before}`;
  }
}
