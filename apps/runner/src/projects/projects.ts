import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { parseRemote } from '@slipway/contract/remote';
import { disconnected } from '@slipway/contract/rpc';
import type { ProjectAccess } from '@slipway/contract/runner-protocol';
import type { Machine } from '@slipway/project/machine';
import { surroundingsOf } from '@slipway/project/surroundings';
import { ifExists } from '@slipway/system/files';
import { removeTree } from '@slipway/system/folders';
import { projectFolders } from '@slipway/worktree/layout';
import { archivesFolder } from '@slipway/worktree/retention/archives';
import { isProjectEmpty } from '@slipway/worktree/retention/survey';
import type { Logger } from 'pino';
import { Project } from './project.ts';
import type { PushTokens } from './push-tokens.ts';
import { Starts } from './quiet.ts';

const TEND_EVERY_MS = 60_000;
/** The projects that were used last keep a spare for every slot. The others keep one, so that many cost little. */
const FULLY_STOCKED_PROJECTS = 2;

/** The projects that this runner has been told of. */
export class Projects {
  readonly starts = new Starts();
  /** While this is set, nothing is made ahead of need. */
  isShortOfDisk = false;
  onUseChanged: (project: Project, key: string) => void = () => {};
  pushTokens: PushTokens | undefined;
  private readonly projects = new Map<string, Promise<Project>>();
  private readonly opened = new Map<string, Project>();
  private readonly hidden: Set<string>;
  private readonly timer = setInterval(
    () => void this.forEach((project) => project.tend({ fetch: true })),
    TEND_EVERY_MS,
  );
  private known: Set<string> | undefined;
  private readonly forgotten = new Set<string>();
  private updated: Promise<unknown> | undefined;

  constructor(
    private readonly machine: Machine,
    private readonly slots: number,
    private readonly logger: Logger,
  ) {
    this.hidden = new Set([machine.home, ...Object.values(machine.owner.checkouts)]);
  }

  /** `access` replaces what was known of the project, since its token or settings may have changed. */
  async get(access: ProjectAccess): Promise<Project> {
    const remote = parseRemote(access.remote);
    if (remote?.kind === 'path') this.hidden.add(remote.path);
    if (access.checkout) this.hidden.add(access.checkout);

    const { pushTokens } = this;
    // In place, since callers go on to fetch with their own `access`.
    if (access.usesApp && pushTokens) Object.assign(access, { issueToken: () => pushTokens.get(access.folder) });

    const opening = this.projects.get(access.folder) ?? this.open(access);
    this.projects.set(access.folder, opening);
    try {
      return Object.assign(await opening, { access });
    } catch (error) {
      this.projects.delete(access.folder);
      throw error;
    }
  }

  async all(): Promise<Project[]> {
    const results = await Promise.allSettled(this.projects.values());
    return results.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : []));
  }

  /** All, once the server's list has come: a report of fewer would hide their worktrees. */
  async everyOne(): Promise<Project[]> {
    if (!this.updated) throw disconnected();
    await this.updated;
    return this.all();
  }

  /** Takes the server's list. */
  update(list: Promise<readonly ProjectAccess[]>): Promise<unknown> {
    this.pushTokens?.forget();
    this.updated = list.then((all) => this.take(all));
    return this.updated;
  }

  /** Deletes all that is left of a removed project, unless that includes a worktree or an archive. */
  async forget(folder: string): Promise<boolean> {
    const folders = projectFolders(this.machine.home, folder);
    if (!(await isProjectEmpty(folders))) return false;
    this.forgotten.add(folder);
    const opening = this.projects.get(folder);
    this.projects.delete(folder);
    this.opened.delete(folder);
    await (await opening)?.close();
    for (const part of [...Object.values(folders), archivesFolder(folders)]) await removeTree(part);
    return true;
  }

  async close(): Promise<void> {
    clearInterval(this.timer);
    await this.forEach((project) => project.close());
  }

  /** A project that was just added, or has been worked on here, is got ready. */
  private async take(all: readonly ProjectAccess[]): Promise<void> {
    const list = all.filter(({ folder }) => !this.forgotten.has(folder));
    const known = this.known;
    this.known = new Set(list.map(({ folder }) => folder));
    await Promise.allSettled(
      list.map(async (access) => {
        const project = await this.get(access);
        const isInUse = known ? !known.has(access.folder) : existsSync(project.clone.folders.tickets);
        if (isInUse) project.keepWarm({ fetch: true });
        else project.tend({ fetch: true });
      }),
    );
  }

  private readonly sparesFor = ({ usedAt }: Project): number => {
    const usedLater = [...this.opened.values()].filter((other) => other.usedAt > usedAt).length;
    return usedLater < FULLY_STOCKED_PROJECTS ? this.slots : Math.min(this.slots, 1);
  };

  private async forEach(task: (project: Project) => unknown): Promise<void> {
    await Promise.all((await this.all()).map(task));
  }

  private async open(access: ProjectAccess): Promise<Project> {
    const { machine, sparesFor, starts, logger } = this;
    const folders = projectFolders(machine.home, access.folder);
    // Whatever a crash left half made or half removed. Nothing in there is anyone's only copy.
    for (const name of (await ifExists(readdir(folders.staging))) ?? []) {
      removeTree(path.join(folders.staging, name)).catch((error: unknown) =>
        logger.warn({ err: error }, 'Could not empty the staging folder'),
      );
    }
    const surroundings = await surroundingsOf(machine, folders, () => [...this.hidden]);
    const isShortOfDisk = (): boolean => this.isShortOfDisk;
    const project = new Project(access, { machine, surroundings, starts, isShortOfDisk, sparesFor, logger });
    this.opened.set(access.folder, project);
    project.worktrees.onUseChanged = (key) => this.onUseChanged(project, key);
    return project;
  }
}
