import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { attempt, checkoutOf, type Checkout } from '../checkouts.ts';
import { guardFolders } from '../layout.ts';
import type { AgentKind } from './agent-processes.ts';
import { isAlive, type ProcessId, type ProcessTable } from './process-table.ts';

/** What the guard knows of an agent at work. The kernel says whether it still is. */
export interface Session extends ProcessId {
  id: string;
  /** `guard` is a `guard open` that runs a command in the sandbox. */
  agent: AgentKind | 'guard';
  family: number[];
  checkout: Checkout | null;
  /** The marker: the sibling that was there first. */
  blockedBy: Sibling | null;
}

export interface Sibling {
  pid: number;
  agent: Session['agent'];
}

/** One small file each, written whole by a rename, so that hooks need no lock. */
export class Sessions {
  private readonly folder: string;

  constructor(
    home: string,
    readonly table: ProcessTable,
  ) {
    this.folder = guardFolders(home).sessions;
  }

  read(id: string): Session | undefined {
    return this.readFile(this.fileOf(id));
  }

  write(session: Session): Session {
    const file = this.fileOf(session.id);
    const text = JSON.stringify(session);
    // A blocked agent is judged anew at each call, and replacing a file makes ext4 flush it.
    if (existsSync(file) && attempt(() => readFileSync(file, 'utf8')) === text) return session;
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    writeFileSync(`${file}.${process.pid}`, text);
    renameSync(`${file}.${process.pid}`, file);
    return session;
  }

  remove(id: string): void {
    rmSync(this.fileOf(id), { force: true });
  }

  /** The files of dead ones are deleted on the way. */
  live(): Session[] {
    const names = (attempt(() => readdirSync(this.folder)) ?? []).filter((name) => name.endsWith('.json'));
    return names.flatMap((name) => {
      const file = path.join(this.folder, name);
      const session = this.readFile(file);
      if (session && (isAlive(this.table, session) || !isGone(session.pid, this.table))) return [session];
      rmSync(file, { force: true });
      return [];
    });
  }

  /** Claude Code's process follows it into a worktree and back, before any hook hears of that. */
  checkoutNow({ agent, pid, checkout }: Session): Checkout | null {
    const cwd = agent === 'claude-code' ? this.table.cwdOf(pid) : undefined;
    const observed = cwd ? checkoutOf(cwd) : undefined;
    return observed && observed.primary === checkout?.primary ? observed : checkout;
  }

  private readFile(file: string): Session | undefined {
    const session = attempt(() => JSON.parse(readFileSync(file, 'utf8')) as Session);
    return Array.isArray(session?.family) ? session : undefined;
  }

  private fileOf(id: string): string {
    return path.join(this.folder, `${id.replace(/[^\w-]/g, '_').slice(0, 100)}.json`);
  }
}

/** A table that `ps` has listed does not have the processes that began since. */
const isGone = (pid: number, table: ProcessTable): boolean =>
  process.platform === 'linux' || table.read(pid) !== undefined || !attempt(() => process.kill(pid, 0));
