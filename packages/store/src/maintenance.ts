import type pg from 'pg';

/** PGlite has no autovacuum and no checkpointer. Returns a pass that does their work, if anything has been written. */
export function createMaintenance(pool: pg.Pool): () => Promise<void> {
  let maintainedUpTo: string | undefined;
  const logPosition = async (): Promise<string | undefined> =>
    (await pool.query<{ position: string }>('SELECT pg_current_wal_insert_lsn()::text AS position')).rows[0]?.position;

  return async () => {
    if ((await logPosition()) === maintainedUpTo) return;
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
