import { mkdir, mkdtemp, readdir, realpath, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { SlipwayError } from '@slipway/contract/errors';
import type { RunEvent } from '@slipway/contract/events';
import type { LayerMethod } from '@slipway/contract/work';
import { LocalProject } from '@slipway/project/local-project';
import { openMachine, type Machine } from '@slipway/project/machine';
import { readPlan, type Plan } from '@slipway/project/plan';
import { surroundingsOf } from '@slipway/project/surroundings';
import { removeTree } from '@slipway/system/folders';
import { tryLockFolder } from '@slipway/system/lock';
import { once } from '@slipway/system/tasks';
import type { Surroundings } from '@slipway/worktree/active-worktree';
import { REMOTE_BRANCHES } from '@slipway/worktree/clone/clone';
import { isSameRepository } from '@slipway/worktree/clone/push';
import { partsOf, projectFolders, type ProjectFolders } from '@slipway/worktree/layout';
import { placeOf } from '@slipway/worktree/record';
import { Worktrees } from '@slipway/worktree/worktrees';
import { checkoutFiles, checkoutId, guardFolders, SLOT } from '../layout.ts';
import { openProcessTable } from '../siblings/process-table.ts';
import { Sessions } from '../siblings/sessions.ts';
import { accessOf } from './remote.ts';

const LOCK_POLL_MS = 100;

/** What a guard command works with. */
export interface Guard {
  home: string;
  machine: Machine;
  log: (event: RunEvent) => void;
  signal: AbortSignal;
}

export async function withGuard<Result>(
  { home: given, ...rest }: Omit<Guard, 'machine'>,
  task: (guard: Guard) => Promise<Result>,
): Promise<Result> {
  await mkdir(guardFolders(given).root, { recursive: true, mode: 0o700 });
  const home = await realpath(given);
  const scratch = await mkdtemp(path.join(guardFolders(home).root, 'sandbox-'));
  try {
    return await task({ ...rest, home, machine: await openMachine(home, scratch) });
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

export const foldersOf = (home: string, primary: string): ProjectFolders =>
  projectFolders(guardFolders(home).root, checkoutId(primary));

/** Its users are other processes: agents, and `guard open` with a command in the sandbox. */
class GuardWorktrees extends Worktrees {
  constructor(
    surroundings: Surroundings,
    private readonly home: string,
    private readonly folders = surroundings.clone.folders,
  ) {
    super(surroundings);
  }

  override isInUse(name: string): boolean {
    const { tree } = partsOf(placeOf(this.folders, SLOT, name).folder);
    const sessions = new Sessions(this.home, openProcessTable());
    return super.isInUse(name) || sessions.live().some((session) => sessions.checkoutNow(session)?.root === tree);
  }
}

/** A primary checkout's clone, layers and worktrees. */
export class GuardProject extends LocalProject {
  /** Set before the first layer is needed. An overlay exists only inside a sandbox. */
  allowsOverlay = false;

  constructor(
    readonly guard: Guard,
    readonly primary: string,
    access: LocalProject['access'],
    surroundings: Surroundings,
    /** Lets other guard commands go on. The clone and the layers must not be changed afterwards. */
    readonly unlock: () => Promise<void>,
  ) {
    super(access, guard.machine, surroundings, new GuardWorktrees(surroundings, guard.home));
  }

  folderOf(name: string): string {
    return placeOf(this.clone.folders, SLOT, name).folder;
  }

  hasRemote(url: string): boolean {
    return isSameRepository(url, this.access.remote);
  }

  /** Takes what the checkout has fetched, which spares a first fetch most of its download. */
  async borrowFetched(): Promise<void> {
    const refspec = `+${REMOTE_BRANCHES}*:${REMOTE_BRANCHES}*`;
    const options = { asOwner: true, env: { GIT_NO_LAZY_FETCH: '1' }, signal: this.guard.signal };
    await this.clone.git.attempt(
      ['fetch', '--quiet', '--no-tags', '--no-write-fetch-head', '--', this.primary, refspec],
      options,
    );
  }

  /** For work that does not need the remote's latest. */
  async planEvenOffline(): Promise<Plan> {
    try {
      return await this.plan(undefined, this.guard.signal);
    } catch (error) {
      if (!(error instanceof SlipwayError) || !error.code.startsWith('remote-')) throw error;
      await this.borrowFetched();
      const lines = await this.clone.git.lines([
        'for-each-ref',
        '--format=%(refname:lstrip=3) %(objectname)',
        REMOTE_BRANCHES,
      ]);
      const branches = new Map(lines.map((line) => line.split(' ') as [string, string]));
      if (!branches.has(this.access.target)) throw error;
      this.guard.log({
        type: 'notice',
        level: 'warning',
        text: `${error.message}\nGoing on with what was last fetched.`,
      });
      return readPlan(this.clone, this.access, { branches, tags: new Map() });
    }
  }

  protected override get layerMethods(): readonly LayerMethod[] {
    return super.layerMethods.filter((method) => this.allowsOverlay || method !== 'overlay');
  }
}

async function lock({ home, log, signal }: Guard, primary: string): Promise<() => Promise<void>> {
  for (let round = 1; ; round++) {
    const unlock = tryLockFolder(checkoutFiles(home, checkoutId(primary)).folder);
    if (unlock) return once(async () => unlock());
    if (round * LOCK_POLL_MS === 2000)
      log({ type: 'notice', level: 'info', text: 'Waiting for another guard command.' });
    await sleep(LOCK_POLL_MS);
    signal.throwIfAborted();
  }
}

/** One guard command at a time works on a checkout's clone. The kernel frees the lock of one that dies. */
export async function withProject<Result>(
  guard: Guard,
  primary: string,
  task: (project: GuardProject) => Promise<Result>,
): Promise<Result> {
  const { home, machine } = guard;
  const unlock = await lock(guard, primary);
  try {
    const [access, folders] = [await accessOf(home, primary), foldersOf(home, primary)];
    const hidden = [home, primary, ...(path.isAbsolute(access.remote) ? [access.remote] : [])];
    const surroundings = await surroundingsOf(machine, folders, () => hidden);
    for (const name of await readdir(folders.staging)) await removeTree(path.join(folders.staging, name));
    // The first worktree starts the clock of the daily sweep.
    await writeFile(guardFolders(home).swept, '', { flag: 'a' });
    const project = new GuardProject(guard, primary, access, surroundings, unlock);
    return await task(project).finally(() => project.close());
  } finally {
    await unlock();
  }
}
