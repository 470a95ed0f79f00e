import { chown, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import type { Ticket, TranscriptEntry } from '@slipway/contract/api/tickets';
import { createClient } from '@slipway/contract/client';
import { execa } from 'execa';
import { temporaryFolder } from './repositories.ts';

export const CHECKOUT = fileURLToPath(new URL('../../..', import.meta.url));
export const SYSTEM_PATH = [...new Set([path.dirname(process.execPath), '/usr/bin', '/bin'])].join(path.delimiter);

/** For `CliOptions`: nobody if this is root, and otherwise the current user. */
export const ordinaryUser = process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : undefined;

export interface CliOptions {
  /** Added to a clean environment. */
  env?: Record<string, string>;
  /** `SLIPWAY_HOME`. Defaults to a folder in the fresh `HOME`. */
  home?: string;
  /** Defaults to this checkout's built `bin/slipway.js`. */
  bin?: string;
  /** Needs root. */
  user?: { uid: number; gid: number };
}

interface CallOptions {
  input?: string | Uint8Array;
  cwd?: string;
  env?: Record<string, string>;
  /** Leads a process group, as a terminal's foreground job does. */
  detached?: boolean;
}

export type Cli = Awaited<ReturnType<typeof createCli>>;
export type Slipway = Awaited<ReturnType<typeof startSlipway>>;

/** The built CLI with a clean environment and a fresh `HOME`, and no server. An exit code never rejects. */
export async function createCli({ bin = path.join(CHECKOUT, 'bin/slipway.js'), user, ...options }: CliOptions = {}) {
  const userHome = await temporaryFolder();
  if (user) await chown(userHome, user.uid, user.gid);
  const home = options.home ?? path.join(userHome, 'state');
  const baseEnv = { PATH: SYSTEM_PATH, LANG: 'C.UTF-8', HOME: userHome, SLIPWAY_HOME: home, ...options.env };

  const asUser = user ? [`--reuid=${user.uid}`, `--regid=${user.gid}`, '--clear-groups'] : [];
  /** Runs any program as the CLI's user, in its environment. It ends when this process does. */
  const exec = (program: string, args: string[], { env, ...call }: CallOptions = {}) =>
    execa('setpriv', [...asUser, '--pdeathsig=TERM', program, ...args], {
      cwd: userHome,
      input: '',
      ...call,
      env: { ...baseEnv, ...env },
      extendEnv: false,
      reject: false,
    });
  const cliWith = (call: CallOptions, ...args: string[]) => exec(process.execPath, [bin, ...args], call);
  return {
    home,
    userHome,
    bin,
    exec,
    cliWith,
    cli: (...args: string[]) => cliWith({}, ...args),
    /** The value that a command prints under `--json`, whatever its exit code. */
    async json<Value = Ticket>(...args: string[]): Promise<Value> {
      const { stdout, stderr } = await cliWith({}, '--json', ...args);
      if (!stdout) throw new Error(`slipway ${args.join(' ')} printed nothing:\n${stderr}`);
      return JSON.parse(stdout) as Value;
    },
  };
}

/** A `SLIPWAY_HOME` with this runner.yml. */
export async function homeWith(ownerSettings: object): Promise<string> {
  const home = await temporaryFolder();
  await writeFile(path.join(home, 'runner.yml'), JSON.stringify(ownerSettings));
  return home;
}

/** Runs the built `slipway up` on a free port. `stop` and `kill` keep its home for a restart. */
export function startSlipway({ slots, ...options }: CliOptions & { slots?: number } = {}) {
  return startListening(['up', '--port', '0', ...(slots === undefined ? [] : ['--slots', String(slots)])], options);
}

/** Runs `slipway up` or `slipway serve`, until it is ready. */
export async function startListening(args: string[], options: CliOptions) {
  const commands = await createCli(options);
  const subprocess = commands.cliWith({ detached: true }, ...args);

  let output = '';
  subprocess.stderr.on('data', (chunk: Buffer) => (output += chunk.toString()));
  const signInLink = await new Promise<string>((resolve, reject) => {
    subprocess.stdout.on('data', (chunk: Buffer) => {
      output += chunk.toString();
      const ready = /(http\S+\/sign-in#\S+)\n|`slipway sign-in` prints a link that/.exec(output);
      if (ready) resolve(ready[1] ?? '');
    });
    void subprocess.then(() => reject(new Error(`slipway ${args[0]} ended before it was ready:\n${output}`)));
  });
  const clientFile = await readFile(path.join(commands.home, 'client.json'), 'utf8');
  const { url, token } = JSON.parse(clientFile) as { url: string; token: string };
  const api = createClient({ url, token });
  const pid = Number(subprocess.pid);
  const end = (signal: NodeJS.Signals) => {
    subprocess.kill(signal);
    return subprocess;
  };

  return {
    ...commands,
    url,
    token,
    api,
    signInLink,
    pid,
    /** Resolves once `up` has ended. */
    ended: () => subprocess,
    /** What `up` has printed so far. */
    output: () => output,
    stop: () => end('SIGTERM'),
    kill: () => end('SIGKILL'),
    async runnerPid(): Promise<number> {
      const children = await readFile(`/proc/${pid}/task/${pid}/children`, 'utf8');
      for (const child of children.split(' ').filter(Boolean)) {
        const command = await readFile(`/proc/${child}/cmdline`, 'utf8').catch(() => '');
        if (command.includes('runner-process')) return Number(child);
      }
      throw new Error('slipway up has no runner process.');
    },
    /** By default, waits until the ticket is neither queued nor running. A state that soon passes may be missed. */
    async waitFor(
      key: string,
      isDone = ({ state }: Ticket) => state !== 'queued' && state !== 'running',
      timeoutMs = 55_000,
    ): Promise<Ticket> {
      const began = Date.now();
      for (;;) {
        const ticket = await api('GET /tickets/:key', { params: { key } });
        if (isDone(ticket)) return ticket;
        const waited = Date.now() - began;
        if (waited > timeoutMs) throw new Error(`Gave up waiting for ${JSON.stringify({ ...ticket, body: '' })}`);
        // Asking often would take the CPU from the work that is waited for.
        await sleep(Math.min(50 + waited / 5, 500));
      }
    },
    async transcript(key: string): Promise<TranscriptEntry[]> {
      const entries: TranscriptEntry[] = [];
      for (;;) {
        const query = { from: entries.length, limit: 10_000 };
        const { items, total } = await api('GET /tickets/:key/transcript', { params: { key }, query });
        entries.push(...items);
        if (entries.length >= total) return entries;
      }
    },
  };
}
