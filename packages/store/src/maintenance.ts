import type pg from 'pg';

/** A runner's heartbeats take hours to write this much, so an idle server is left alone. */
const WORTH_A_PASS_BYTES = 128 * 1024;

/** PGlite has no autovacuum and no checkpointer. Returns a pass that does their work, if enough has been written. */
export function createMaintenance(pool: pg.Pool): () => Promise<void> {
  let maintainedUpTo = -Infinity;
  const logPosition = async (): Promise<number> => {
    const { rows } = await pool.query<{ bytes: string }>(`SELECT pg_current_wal_insert_lsn() - '0/0' AS bytes`);
    return Number(rows[0]?.bytes);
  };

  return async () => {
    if ((await logPosition()) - maintainedUpTo < WORTH_A_PASS_BYTES) return;
    const { rows: tables } = await pool.query<{ name: string; isOurs: boolean }>(
      `SELECT oid::regclass::text AS name, relnamespace::regnamespace::text IN ('public', 'bullmq') AS "isOurs"
       FROM pg_class WHERE relkind = 'r'`,
    );
    // One table at a time, so that other queries get their turn in between.
    for (const { name, isOurs } of tables) {
      if (pool.ending) return;
      await pool.query(`VACUUM ${isOurs ? 'ANALYZE' : ''} ${name}`);
    }
    if (pool.ending) return;
    await pool.query('CHECKPOINT');
    if (!pool.ending) maintainedUpTo = await logPosition();
  };
}
