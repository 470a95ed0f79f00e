import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Client } from '@slipway/contract/client';
import { createCli, type CliOptions } from './slipway.ts';

export interface RunnerOptions extends CliOptions {
  name: string;
  slots?: number;
  /** Where it dials, if not the server itself: a relay, say. */
  url?: string;
  /** Its runner.yml. */
  settings?: object;
}

export type TestRunner = Awaited<ReturnType<typeof joinRunner>>;

/** Joins a server with the built CLI, from a home of its own, and resolves once `runner start` is connected. */
export async function joinRunner(server: { url: string; api: Client }, options: RunnerOptions) {
  const { name, slots = 2, url = server.url, settings = {} } = options;
  const commands = await createCli(options);
  const { token } = await server.api('POST /runner-invites', { body: {} });
  const joined = await commands.cli('runner', 'join', url, token, '--name', name);
  if (joined.failed) throw new Error(`slipway runner join failed:\n${joined.stderr}`);
  // JSON is YAML.
  const configure = (values: object) => writeFile(path.join(commands.home, 'runner.yml'), JSON.stringify(values));
  await configure(settings);

  let output = '';
  const spawn = () => commands.cliWith({ detached: true }, 'runner', 'start', '--slots', String(slots));
  let subprocess = spawn();
  const ready = () =>
    new Promise<void>((resolve, reject) => {
      subprocess.stderr.on('data', (chunk: Buffer) => (output += chunk.toString()));
      subprocess.stdout.once('data', () => resolve());
      void subprocess.then(() => reject(new Error(`slipway runner start ended before it was ready:\n${output}`)));
    });
  await ready();

  const end = (signal: NodeJS.Signals) => {
    subprocess.kill('SIGCONT');
    subprocess.kill(signal);
    return subprocess;
  };
  return {
    ...commands,
    name,
    /** Takes effect at the next `start`. */
    configure,
    pid: () => Number(subprocess.pid),
    /** What it has printed on standard error. */
    output: () => output,
    ended: () => subprocess,
    stop: () => end('SIGTERM'),
    kill: () => end('SIGKILL'),
    /** Stops the runner's own process. Its agents go on. */
    freeze: () => void subprocess.kill('SIGSTOP'),
    thaw: () => void subprocess.kill('SIGCONT'),
    /** Starts it again on the same home, after `stop` or `kill`. */
    start(): Promise<void> {
      subprocess = spawn();
      return ready();
    },
  };
}
