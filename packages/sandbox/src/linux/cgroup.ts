import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { rmdir } from 'node:fs/promises';
import path from 'node:path';
import { MEBIBYTE } from '@slipway/contract/limits';
import { pathsIn } from '../machine/paths.ts';
import type { ResourceLimits } from '../sandbox.ts';
import type { CgroupParents } from './find-cgroups.ts';

/** The kernel refuses a higher limit. */
const MOST_PROCESSES = 4_194_304;

/** A process id means nothing in another container, which may share the cgroup. */
const pidNamespace = (): number => statSync('/proc/self/ns/pid').ino;

const removeIfEmpty = (folder: string): Promise<void> => rmdir(folder).catch(() => {});

/** The group in which all the sandboxes of one keeper run. */
export class Cgroup {
  readonly folders: readonly string[];
  private readonly memory: string;
  private readonly pids: string;
  private hitsBefore = { memoryMb: 0, processes: 0 };

  constructor(private readonly parents: CgroupParents) {
    const name = `slipway-${process.pid}-${pidNamespace()}-${randomUUID()}`;
    this.memory = path.join(parents.memory, name);
    this.pids = path.join(parents.pids, name);
    this.folders = [...new Set([this.memory, this.pids])];
    for (const folder of this.folders) mkdirSync(folder);
  }

  /** Goes before a command. Moving one thread, as version 1 can, spares the kernel a wait of several milliseconds. */
  get join(): string[] {
    const members = this.folders.map((folder) =>
      path.join(folder, this.parents.version === 1 ? 'tasks' : 'cgroup.procs'),
    );
    const script = 'until [ "$1" = -- ]; do echo 0 > "$1" || exit; shift; done; shift; exec "$@"';
    return ['/bin/sh', '-c', script, 'join', ...members, '--'];
  }

  limit({ memoryMb, processes }: ResourceLimits): void {
    const bytes = `${memoryMb * MEBIBYTE}`;
    const set = (name: string, value: string): void => writeFileSync(path.join(this.memory, name), value);
    // Without a limit on swap, a run would page instead of stopping. Not every kernel accounts for it.
    const setSwap = (name: string, value: string): void => {
      if (existsSync(path.join(this.memory, name))) set(name, value);
    };
    if (this.parents.version === 2) {
      set('memory.max', bytes);
      setSwap('memory.swap.max', '0');
    } else {
      // Memory and swap together may never be less than memory alone.
      setSwap('memory.memsw.limit_in_bytes', '-1');
      set('memory.limit_in_bytes', bytes);
      setSwap('memory.memsw.limit_in_bytes', bytes);
    }
    writeFileSync(path.join(this.pids, 'pids.max'), `${Math.min(processes, MOST_PROCESSES)}`);
    this.hitsBefore = this.hits();
  }

  /** Since the limits were last set. */
  limitHit(): keyof ResourceLimits | undefined {
    const hits = this.hits();
    return (['memoryMb', 'processes'] as const).find((limit) => hits[limit] > this.hitsBefore[limit]);
  }

  async remove(): Promise<void> {
    await Promise.all(this.folders.map(removeIfEmpty));
  }

  private hits(): Record<keyof ResourceLimits, number> {
    const count = (file: string, pattern: RegExp): number =>
      existsSync(file) ? Number(pattern.exec(readFileSync(file, 'utf8'))?.[1] ?? 0) : 0;
    const memoryEvents = this.parents.version === 1 ? 'memory.oom_control' : 'memory.events';
    return {
      memoryMb: count(path.join(this.memory, memoryEvents), /^oom_kill (\d+)/m),
      processes: count(path.join(this.pids, 'pids.events'), /^max (\d+)/m),
    };
  }
}

/** A keeper removes its own group, even if the runner was killed. These are from keepers that were killed too. */
export async function removeAbandonedCgroups({ memory, pids }: CgroupParents): Promise<void> {
  const name = new RegExp(`^slipway-(\\d+)-${pidNamespace()}-[\\da-f-]{36}$`);
  const abandoned = [...new Set([memory, pids])].flatMap(pathsIn).filter((folder) => {
    const [, runner] = name.exec(path.basename(folder)) ?? [];
    return runner && !existsSync(`/proc/${runner}`);
  });
  await Promise.all(abandoned.map(removeIfEmpty));
}
