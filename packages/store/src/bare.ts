import path from 'node:path';
import type pg from 'pg';
import { openEmbedded } from './embedded.ts';
import { connectPostgres, refuseForeignTables } from './postgres.ts';
import { lockFolder } from './store.ts';

/** Lends the database as it is, with no migration and no server: PostgreSQL by its URL, or else the embedded one. */
export async function withBareDatabase<Result>(
  { url, folder }: { url: string | undefined; folder: string },
  work: (pool: pg.Pool) => Promise<Result>,
): Promise<Result> {
  if (url) {
    const pool = await connectPostgres(url);
    return refuseForeignTables(pool)
      .then(() => work(pool))
      .finally(() => pool.end());
  }
  const unlock = lockFolder(folder);
  try {
    const embedded = await openEmbedded(path.join(folder, 'database'));
    return await work(embedded.createPool()).finally(() => embedded.close());
  } finally {
    unlock();
  }
}
