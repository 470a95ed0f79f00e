import { messageOf, SlipwayError } from '@slipway/contract/errors';
import pg from 'pg';

const OLDEST_VERSION = 15;
const POOL_SIZE = 16;

/**
 * A server that freezes inside a transaction must not keep its locks. Times are stored without a zone, as UTC.
 * Compiling a statement takes far longer than any of ours runs.
 */
const SESSION_SETTINGS = '-c idle_in_transaction_session_timeout=30s -c TimeZone=UTC -c jit=off';

export const connectionConfig = (url: string): pg.ClientConfig => ({
  connectionString: url,
  options: SESSION_SETTINGS,
  application_name: 'slipway',
  keepAlive: true,
  keepAliveInitialDelayMillis: 10_000,
  connectionTimeoutMillis: 30_000,
});

/** The error never quotes the URL, which holds a password. */
export function checkUrl(name: string, url: string, protocols: [string, ...string[]]): void {
  if (protocols.some((protocol) => url.startsWith(`${protocol}://`)) && URL.canParse(url)) return;
  throw new SlipwayError({
    code: 'invalid-service-url',
    message: `${name} is not a ${protocols[0]}:// URL.`,
    nextStep: `Set it to ${protocols[0]}://USER:PASSWORD@HOST:PORT/DATABASE, with special characters percent-encoded.`,
  });
}

/** A pool on a PostgreSQL that answers and is new enough. */
export async function connectPostgres(url: string): Promise<pg.Pool> {
  checkUrl('DATABASE_URL', url, ['postgresql', 'postgres']);
  const pool = new pg.Pool({ ...connectionConfig(url), max: POOL_SIZE, idleTimeoutMillis: 60_000 });
  // A broken connection also fails its query, and that is where it is reported.
  pool.on('error', () => undefined).on('connect', (client) => client.on('error', () => undefined));
  try {
    const { rows } = await pool.query<{ server_version: string }>('SHOW server_version');
    const version = Number.parseInt(rows[0]?.server_version ?? '');
    if (version < OLDEST_VERSION) throw new Error(`it is version ${version}`);
    return pool;
  } catch (cause) {
    await pool.end();
    throw new SlipwayError({
      code: 'database-unusable',
      message: `Could not use the PostgreSQL in DATABASE_URL: ${messageOf(cause) || 'the connection was refused'}.`,
      nextStep: `Check that it is version ${OLDEST_VERSION} or later, that it is up, and that the database and user exist.`,
    });
  }
}

/** A DATABASE_URL in a developer's shell may well be their own application's. */
export async function refuseForeignTables(pool: pg.Pool): Promise<void> {
  const { rows } = await pool.query<{ name: string }>(
    'SELECT tablename AS name FROM pg_tables WHERE schemaname = current_schema()',
  );
  if (!rows[0] || rows.some(({ name }) => name === '_slipway_key')) return;
  throw new SlipwayError({
    code: 'database-foreign',
    message: `The database in DATABASE_URL holds another program's tables, such as ${rows[0].name}. It has not been changed.`,
    nextStep: 'Give Slipway an empty database of its own, or unset DATABASE_URL and REDIS_URL.',
  });
}
