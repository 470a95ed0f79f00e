import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { isWithin } from '@slipway/system/folders';
import { attempt } from '../checkouts.ts';

/** An id is used again, but not with the same start. */
export interface ProcessId {
  pid: number;
  /** In milliseconds, on a clock that all of a table's processes share. */
  started: number;
}

export interface LiveProcess extends ProcessId {
  parent: number;
  argv: string[];
}

export interface ProcessTable {
  /** Undefined for a dead one, even if its parent has not collected it yet. */
  read(pid: number): LiveProcess | undefined;
  cwdOf(pid: number): string | undefined;
  /** The processes that match and whose working directory is in the folder or beneath it. */
  within(folder: string, matches: (process: LiveProcess) => boolean): LiveProcess[];
}

const MS_PER_TICK = 10;

export const procTable: ProcessTable = {
  read: (pid) =>
    attempt(() => {
      const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
      // The name before these fields may hold spaces and brackets.
      const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
      if (fields[0] === 'Z' || fields[0] === 'X') return undefined;
      const argv = readFileSync(`/proc/${pid}/cmdline`, 'utf8').split('\0').slice(0, -1);
      return { pid, parent: Number(fields[1]), started: Number(fields[19]) * MS_PER_TICK, argv };
    }),
  cwdOf: (pid) => attempt(() => readlinkSync(`/proc/${pid}/cwd`)),
  within(folder, matches) {
    // Other people's processes cannot be read, and the stack of each such error costs more than the call.
    const { stackTraceLimit } = Error;
    Error.stackTraceLimit = 0;
    const pids: number[] = [];
    for (const name of readdirSync('/proc')) {
      try {
        if (Number(name) > 0 && isWithin(readlinkSync(`/proc/${name}/cwd`), folder)) pids.push(Number(name));
      } catch {
        // It has ended, or is not this user's.
      }
    }
    Error.stackTraceLimit = stackTraceLimit;
    return pids.flatMap((pid) => this.read(pid) ?? []).filter(matches);
  },
};

/** `lsof` exits with 1 if one of the processes has ended meanwhile, and still lists the rest. */
function outputOf(program: string, ...args: string[]): string {
  const { spawnSync } = process.getBuiltinModule('node:child_process');
  const env = { PATH: `${process.env.PATH}:/bin:/usr/sbin`, LC_ALL: 'C', LC_CTYPE: 'UTF-8', TZ: 'UTC' };
  const { stdout, error } = spawnSync(program, args, { env, encoding: 'utf8', maxBuffer: Number.POSITIVE_INFINITY });
  if (error) throw error;
  return stdout;
}

function listWithPs(): Map<number, LiveProcess> {
  // Asked for apart, since a program's path may hold spaces.
  const names = outputOf('ps', '-Aww', '-o', 'pid=', '-o', 'comm=').matchAll(/^ *(\d+) (.*)$/gm);
  const programs = new Map([...names].map(([, pid, program = '']) => [pid, program]));
  const columns = ['pid=', 'ppid=', 'stat=', 'lstart=', 'args='].flatMap((column) => ['-o', column]);
  const rows = outputOf('ps', '-Aww', ...columns).matchAll(/^ *(\d+) +(\d+) +([^Z\s]\S*) +(.{20}\d{4}) +(.*)$/gm);
  const processes = [...rows].map(([, pid, parent, , start, line = '']): LiveProcess => {
    const program = programs.get(pid) ?? '';
    const argv = line.startsWith(`${program} `) ? [program, ...line.slice(program.length + 1).split(' ')] : undefined;
    return {
      pid: Number(pid),
      parent: Number(parent),
      started: Date.parse(`${start} UTC`),
      argv: argv ?? (line === program ? [line] : line.split(' ')),
    };
  });
  return new Map(processes.map((one) => [one.pid, one]));
}

function cwdsWithLsof(pids: readonly number[]): Map<number, string> {
  const listing = pids.length > 0 ? outputOf('lsof', '-w', '-a', '-d', 'cwd', '-p', pids.join(), '-F', 'pfn') : '';
  const entries = [...listing.matchAll(/^p(\d+)\nfcwd\nn(.+)$/gm)];
  // It writes each byte that the locale cannot print as an escape.
  const unescape = (name: string): string =>
    name.replace(/(\\x[0-9a-f]{2})+/g, (bytes) => Buffer.from(bytes.replaceAll('\\x', ''), 'hex').toString());
  return new Map(entries.map(([, pid, cwd = '']) => [Number(pid), unescape(cwd)]));
}

/** For macOS, which has no /proc. */
export function lsofTable(): ProcessTable {
  let listed: Map<number, LiveProcess> | undefined;
  const all = (): Map<number, LiveProcess> => (listed ??= listWithPs());
  return {
    read: (pid) => all().get(pid),
    cwdOf: (pid) => cwdsWithLsof([pid]).get(pid),
    within(folder, matches) {
      const candidates = [...all().values()].filter(matches);
      const cwds = cwdsWithLsof(candidates.map(({ pid }) => pid));
      return candidates.filter(({ pid }) => isWithin(cwds.get(pid) ?? '', folder));
    },
  };
}

export const openProcessTable = (): ProcessTable => (process.platform === 'linux' ? procTable : lsofTable());

export const isAlive = (table: ProcessTable, { pid, started }: ProcessId): boolean =>
  table.read(pid)?.started === started;
