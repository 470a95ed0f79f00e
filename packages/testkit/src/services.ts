import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { chown } from 'node:fs/promises';
import { createServer, type AddressInfo } from 'node:net';
import path from 'node:path';
import { execa } from 'execa';
import { temporaryFolder } from './repositories.ts';

const NOBODY = 65534;
const DEBIAN_POSTGRES = '/usr/lib/postgresql';

export interface Service {
  start(): Promise<void>;
  stop(): Promise<void>;
  /** On the same port. */
  restart(): Promise<void>;
}

/** Below the kernel's range for outgoing connections, so that none takes the port during a restart. */
export async function freePort(): Promise<number> {
  for (;;) {
    const probe = createServer().listen(10_000 + Math.floor(Math.random() * 20_000), '127.0.0.1');
    if (!(await once(probe, 'listening').catch(() => null))) continue;
    const { port } = probe.address() as AddressInfo;
    await once(probe.close(), 'close');
    return port;
  }
}

/** Debian keeps the server's programs off the PATH. */
function postgresProgram(name: string): string {
  const versions = existsSync(DEBIAN_POSTGRES) ? readdirSync(DEBIAN_POSTGRES) : [];
  const files = versions.map((version) => path.join(DEBIAN_POSTGRES, version, 'bin', name));
  return files.findLast((file) => existsSync(file)) ?? name;
}

/** PostgreSQL and Gitea refuse to run as root. Each program ends when this process does. */
export function run(folder: string, program: string, args: string[], variables: NodeJS.ProcessEnv = {}) {
  const asUser = process.getuid?.() === 0 ? [`--reuid=${NOBODY}`, `--regid=${NOBODY}`, '--clear-groups'] : [];
  const env = { PATH: process.env.PATH, LC_ALL: 'C.UTF-8', ...variables };
  return execa('setpriv', [...asUser, '--pdeathsig=INT', program, ...args], {
    cwd: folder,
    env,
    extendEnv: false,
    all: true,
  });
}

export async function serviceFolder(): Promise<string> {
  const folder = await temporaryFolder();
  if (process.getuid?.() === 0) await chown(folder, NOBODY, NOBODY);
  return folder;
}

export async function startService(launch: () => ReturnType<typeof run>, ready: RegExp): Promise<Service> {
  let subprocess: ReturnType<typeof run> | undefined;
  async function start(): Promise<void> {
    if (subprocess) return;
    const own = (subprocess = launch());
    await new Promise((resolve, reject) => {
      own.all.on('data', (chunk: Buffer) => ready.test(chunk.toString()) && resolve(undefined));
      own.then(({ all }) => reject(new Error(`The service ended before it was ready:\n${all}`)), reject);
    });
  }
  async function stop(): Promise<void> {
    const own = subprocess;
    subprocess = undefined;
    // To PostgreSQL this is a fast shutdown, which breaks off its sessions.
    own?.kill('SIGINT');
    await own?.catch(() => undefined);
  }
  await start();
  return { start, stop, restart: () => stop().then(start) };
}

/** Its commits outlive a restart, but not the machine's crash. */
export async function startPostgres() {
  const [folder, port] = await Promise.all([serviceFolder(), freePort()]);
  const data = ['-D', path.join(folder, 'data')];
  await run(folder, postgresProgram('initdb'), [...data, '-U', 'slipway', '-A', 'trust', '-E', 'UTF8', '--no-sync']);
  const settings = ['-h', '127.0.0.1', '-p', String(port), '-k', '', '-F'];
  const service = await startService(
    () => run(folder, postgresProgram('postgres'), [...data, ...settings]),
    /ready to accept connections/,
  );
  const urlOf = (database: string): string => `postgresql://slipway@127.0.0.1:${port}/${database}`;
  const url = urlOf('postgres');
  return { ...service, url, createDatabase: () => createDatabase(url) };
}

/** Resolves to what the statement selects, a line for each row. */
export async function runSql(url: string, sql: string): Promise<string> {
  return (await execa(postgresProgram('psql'), ['-XqAt', '-v', 'ON_ERROR_STOP=1', url], { input: sql })).stdout;
}

/** Resolves to the URL of a new, empty database on the same server. */
async function createDatabase(serverUrl: string): Promise<string> {
  const name = `slipway_${randomBytes(6).toString('hex')}`;
  await runSql(serverUrl, `CREATE DATABASE ${name}`);
  return new URL(name, serverUrl).href;
}

/** It keeps nothing on disk, so a restart also wipes it. */
export async function startRedis() {
  const [folder, port] = await Promise.all([serviceFolder(), freePort()]);
  const settings = ['--bind', '127.0.0.1', '--port', String(port), '--save', '', '--appendonly', 'no'];
  const service = await startService(() => run(folder, 'redis-server', settings), /Ready to accept connections/);
  const command = async (...words: string[]): Promise<string> =>
    (await execa('redis-cli', ['-h', '127.0.0.1', '-p', String(port), ...words])).stdout;
  return { ...service, url: `redis://127.0.0.1:${port}`, command, wipe: () => command('FLUSHALL') };
}

/** Real PostgreSQL and Redis on loopback, and the environment that puts a server on them. */
export async function startServices() {
  const [postgres, redis] = await Promise.all([startPostgres(), startRedis()]);
  return {
    postgres,
    redis,
    env: { DATABASE_URL: postgres.url, REDIS_URL: redis.url, SLIPWAY_KEY: randomBytes(32).toString('hex') },
    close: () => Promise.all([postgres.stop(), redis.stop()]),
  };
}
