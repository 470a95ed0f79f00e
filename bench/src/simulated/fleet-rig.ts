import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { startServe } from '@slipway/testkit/serve';
import { runSql, startServices } from '@slipway/testkit/services';
import { cpuOf, sumOverFamily } from '../measure/usage.ts';

export const PROJECT = 'simulated';
/** Lets the benchmark collect the server's garbage before it reads its memory. */
const COLLECT_ON_SIGNAL = `import v8 from 'node:v8'; import vm from 'node:vm';
  v8.setFlagsFromString('--expose-gc'); process.on('SIGUSR2', vm.runInNewContext('gc').bind(null, undefined));`;

export type FleetRig = Awaited<ReturnType<typeof startFleetRig>>;

/** One built `slipway serve` on real PostgreSQL and Redis, with ways to fill its tables and to weigh it. */
export async function startFleetRig() {
  const services = await startServices();
  const metricsToken = randomBytes(16).toString('hex');
  const NODE_OPTIONS = `--import=data:text/javascript,${encodeURIComponent(COLLECT_ON_SIGNAL)}`;
  const server = await startServe({ env: { ...services.env, SLIPWAY_METRICS_TOKEN: metricsToken, NODE_OPTIONS } });
  const sql = (text: string): Promise<string> => runSql(services.postgres.url, text);
  await sql(`INSERT INTO "Project" (name, folder, "keyPrefix", remote, target, "codeHost")
    VALUES ('${PROJECT}', '${PROJECT}', 'SIM', 'https://git.example.test/simulated.git', 'main', 'git')`);
  const postmaster = Number.parseInt(await sql(`SELECT pg_read_file('postmaster.pid')`), 10);

  return {
    server,
    /** Resolves to their credentials. Joining is limited to a few a minute from one address. */
    async addRunners(count: number): Promise<string[]> {
      const ids = await sql(`WITH added AS (
          INSERT INTO "Runner" (id, name) SELECT gen_random_uuid(), 'runner-' || n FROM generate_series(1, ${count}) n
          RETURNING id
        ) INSERT INTO "Token" (hash, kind, subject) SELECT encode(sha256(id::bytea), 'hex'), 'runner', id FROM added
        RETURNING subject`);
      return ids.split('\n');
    },
    file: (fields: object = {}) =>
      server.api('POST /tickets', { body: { project: PROJECT, title: 'Simulated', command: 'true', ...fields } }),
    /** Copies the newest ticket that matches, with its ended runs, which is far quicker than filing each. */
    async copyTickets(where: string, count: number): Promise<void> {
      await sql(`WITH model AS (SELECT * FROM "Ticket" WHERE ${where} ORDER BY id DESC LIMIT 1),
        numbers AS (SELECT nextval('"Ticket_id_seq"') AS id FROM generate_series(1, ${count})),
        tickets AS (
          INSERT INTO "Ticket" SELECT copy.* FROM "Ticket" ticket, numbers,
            jsonb_populate_record(ticket, jsonb_build_object('id', numbers.id, 'key', 'COPY-' || numbers.id)) copy
          WHERE ticket.id = (SELECT id FROM model)
        )
        INSERT INTO "Run" SELECT copy.* FROM "Run" run, numbers,
          jsonb_populate_record(run, jsonb_build_object('id', 'copy-' || numbers.id, 'ticketId', numbers.id)) copy
        WHERE run."ticketId" = (SELECT id FROM model) AND run.state = 'ended';
        VACUUM ANALYZE "Ticket", "Run"`);
    },
    /** Deletes all but the oldest that match, and leaves the tables as compact as if there had been no more. */
    async trimTickets(where: string, kept: number): Promise<void> {
      await sql(`DELETE FROM "Ticket" WHERE id IN (SELECT id FROM "Ticket" WHERE ${where} ORDER BY id OFFSET ${kept});
        VACUUM FULL ANALYZE "Ticket", "Run"`);
    },
    count: async (where: string): Promise<number> => Number(await sql(`SELECT count(*) FROM "Ticket" WHERE ${where}`)),
    /** CPU milliseconds so far. PostgreSQL's include its sessions that have ended. */
    async cpu(): Promise<{ server: number; database: number }> {
      return { server: await cpuOf(server.pid), database: await sumOverFamily(postmaster, cpuOf) };
    },
    /** In MB, after a collection. */
    async memory(): Promise<{ heap: number; resident: number }> {
      process.kill(server.pid, 'SIGUSR2');
      await sleep(300);
      const response = await fetch(`${server.url}/metrics`, { headers: { authorization: `Bearer ${metricsToken}` } });
      const text = await response.text();
      const read = (name: string): number => Number(new RegExp(`^${name} (\\d+)`, 'm').exec(text)?.[1]) / 1e6;
      return { heap: read('nodejs_heap_size_used_bytes'), resident: read('process_resident_memory_bytes') };
    },
    close: () => server.stop().then(() => services.close()),
  };
}
