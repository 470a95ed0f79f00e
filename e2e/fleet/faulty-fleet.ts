import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { startRelay } from '@slipway/testkit/relay';
import { joinRunner } from '@slipway/testkit/runner';
import { startServe } from '@slipway/testkit/serve';
import { startServices } from '@slipway/testkit/services';

export const FAULTS = [
  'kill a server',
  'freeze a server',
  'kill a runner',
  'freeze a runner',
  'cut a connection',
  'restart PostgreSQL',
  'wipe Redis',
] as const;

export interface Fault {
  kind: (typeof FAULTS)[number];
  victim: number;
  /** Some outlast the grace period, and some do not. */
  forMs: number;
}

const serverOf = (index: number): 0 | 1 => (index % 2 === 0 ? 0 : 1);

function commandLineOf(pid: string): string {
  try {
    return readFileSync(`/proc/${pid}/cmdline`, 'utf8').replaceAll('\0', ' ');
  } catch {
    return '';
  }
}

/** Two servers on PostgreSQL and Redis, and three runners that each dial one of them through a relay. */
export async function startFaultyFleet() {
  const services = await startServices();
  const env = { ...services.env, SLIPWAY_GRACE_SECONDS: '3' };
  const servers = await Promise.all([startServe({ env }), startServe({ env })]);
  const join = async (index: number) => {
    const server = servers[serverOf(index)];
    const relay = await startRelay(server.url);
    const settings = { checkpointSeconds: 1, spares: 0 };
    return { relay, runner: await joinRunner(server, { name: `runner-${index}`, url: relay.url, settings }) };
  };
  const members = await Promise.all([join(0), join(1), join(2)]);
  const stopRunners = () => Promise.all(members.map(({ runner }) => runner.stop()));

  /** Resolves once the fault is over. */
  async function suffer({ kind, victim, forMs }: Fault): Promise<void> {
    const server = servers[serverOf(victim)];
    const { runner, relay } = members[(victim % 3) as 0 | 1 | 2];
    const restartServer = async () => (servers[serverOf(victim)] = await startServe({ env, port: server.port }));
    const faults: Record<Fault['kind'], [begin: () => unknown, end?: () => unknown]> = {
      'kill a server': [server.kill, restartServer],
      'freeze a server': [() => process.kill(server.pid, 'SIGSTOP'), () => process.kill(server.pid, 'SIGCONT')],
      'kill a runner': [runner.kill, () => runner.start()],
      'freeze a runner': [runner.freeze, runner.thaw],
      'cut a connection': [relay.cut, relay.mend],
      'restart PostgreSQL': [() => services.postgres.restart()],
      'wipe Redis': [services.redis.wipe],
    };
    const [begin, end] = faults[kind];
    await begin();
    if (end) await sleep(forMs).then(end);
  }

  return {
    databaseUrl: services.env.DATABASE_URL,
    server: () => servers[0],
    suffer,
    stopRunners,
    /** Sandboxes and git name their runner's home in their arguments. */
    runnersProcesses: (): string[] =>
      readdirSync('/proc')
        .map(commandLineOf)
        .filter((line) => members.some(({ runner }) => line.includes(runner.home))),
    async close(): Promise<void> {
      await stopRunners();
      await Promise.all([...servers.map((server) => server.stop()), ...members.map(({ relay }) => relay.close())]);
      await services.close();
    },
  };
}
