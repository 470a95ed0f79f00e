import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { connectionConfig } from './postgres.ts';
import type { Election } from './services.ts';

const LEADER_LOCK = 72_707_370;
const ROUND_MS = 1000;
/** PostgreSQL ends a session that is silent for this long, so a frozen or cut-off leader loses the lock. */
const SILENCE_MS = 10_000;

/** The leader is whoever holds an advisory lock, on a connection kept for that alone. */
export async function standForElection(url: string, onChange: (leads: boolean) => void): Promise<Election> {
  const resigning = new AbortController();
  let client: pg.Client | undefined;
  let leads = false;

  function settle(isLeader: boolean): void {
    if (leads === isLeader) return;
    leads = isLeader;
    onChange(leads);
  }

  function hangUp(): Promise<void> | undefined {
    const ending = client?.end().catch(() => undefined);
    client = undefined;
    settle(false);
    return ending;
  }

  async function round(): Promise<void> {
    if (!client) {
      const fresh = (client = new pg.Client({ ...connectionConfig(url), query_timeout: SILENCE_MS / 2 }));
      await fresh.on('error', () => client === fresh && void hangUp()).connect();
      await fresh.query(`SET idle_session_timeout = ${SILENCE_MS}`);
    }
    const asked = client;
    const question = leads ? 'true' : `pg_try_advisory_lock(${LEADER_LOCK})`;
    const { rows } = await asked.query<{ leads: boolean }>(`SELECT ${question} AS leads`);
    if (client === asked) settle(rows[0]?.leads === true);
  }
  const tryRound = (): Promise<void> => round().catch(() => void hangUp());

  async function keepStanding(): Promise<void> {
    while (await sleep(ROUND_MS, true, { signal: resigning.signal }).catch(() => false)) await tryRound();
  }

  await tryRound();
  void keepStanding();
  return {
    async resign() {
      resigning.abort();
      await hangUp();
    },
  };
}
