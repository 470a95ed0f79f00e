import { mkdirSync, renameSync } from 'node:fs';
import path from 'node:path';
import { hasCode, SlipwayError } from '@slipway/contract/errors';
import type { Keeper, Mount, Policy, Sandbox, Sandboxes, Variables } from '@slipway/sandbox/sandbox';
import { capture, outputOf, type CaptureOptions, type Finished, type Running } from '@slipway/system/processes';
import type { Clone } from './clone/clone.ts';
import { gitQuote, WITHOUT_MACHINE_CONFIG } from './git.ts';
import { PROTECTED_PARTS, verifyIdentity } from './identity.ts';
import { overlaysOf } from './layers/attach.ts';
import { insidePathsOf, partsOf } from './layout.ts';
import type { AttachedLayer } from './record.ts';

/** What all the worktrees of a project share. */
export interface Surroundings {
  clone: Clone;
  sandboxes: Sandboxes;
  /** The runner's state and every primary checkout. */
  hidden: () => readonly string[];
  /** The owner's personal skills and instructions. */
  personal: readonly Mount[];
  /** An agent can leave a pipe where git expects a file, so the runner's own git always has a time limit. */
  gitTimeoutMs: number;
}

/** `git` is for the runner's own commands and has no network. `shell` merges its output; `program` does not. */
export type SandboxKind = 'git' | 'shell' | 'program';

export interface ScriptOptions extends CaptureOptions {
  lowPriority?: boolean;
  /** Shows the agent's home too. */
  withHome?: boolean;
}

/** A worktree with its keeper. Git and everything else touch the worktree only through this. */
export class ActiveWorktree {
  private readonly standby = new Map<SandboxKind, { sandbox: Sandbox; hidden: readonly string[] }>();

  private constructor(
    private currentFolder: string,
    readonly layer: AttachedLayer | null,
    readonly keeper: Keeper,
    readonly surroundings: Surroundings,
    /** A layer is built in a repository that is thrown away, so its setup may install hooks as it likes. */
    private readonly disposable: boolean,
  ) {}

  static async start(
    surroundings: Surroundings,
    folder: string,
    layer: AttachedLayer | null,
    { disposable = false } = {},
  ): Promise<ActiveWorktree> {
    verifyIdentity(folder);
    const overlays = overlaysOf(surroundings.clone.folders, folder, layer);
    const keeper = await surroundings.sandboxes.startKeeper(Object.values(overlays));
    return new ActiveWorktree(folder, layer, keeper, surroundings, disposable);
  }

  get folder(): string {
    return this.currentFolder;
  }

  get inside(): ReturnType<typeof insidePathsOf> {
    return insidePathsOf(this.folder);
  }

  /** Mounts follow the folder, so the keeper and its standby sandboxes stay valid. */
  moveTo(folder: string): void {
    mkdirSync(path.dirname(folder), { recursive: true, mode: 0o700 });
    renameSync(this.folder, folder);
    this.currentFolder = folder;
  }

  /** Builds sandboxes ahead of need. */
  async warm(...kinds: SandboxKind[]): Promise<void> {
    const hidden = this.surroundings.hidden();
    for (const kind of kinds) {
      const sandbox = this.takeStandby(kind) ?? this.keeper.sandbox(this.policy(kind));
      this.standby.set(kind, { sandbox, hidden });
    }
    await Promise.all([...this.standby.values()].map(({ sandbox }) => sandbox.built));
  }

  spawn(kind: SandboxKind, argv: readonly string[], env: Variables = {}, mounts: readonly Mount[] = []): Running {
    const ready = mounts.length === 0 ? this.takeStandby(kind) : undefined;
    const { home, tmp } = this.inside;
    const own = { HOME: home, TMPDIR: tmp, USER: 'agent', LOGNAME: 'agent', SHELL: '/bin/bash' };
    return (ready ?? this.keeper.sandbox(this.policy(kind, mounts))).run(argv, { ...own, ...env });
  }

  /** Starts one of the runner's own bash scripts, in which git sees the true history. */
  startScript(script: string, args: readonly string[] = [], { lowPriority, withHome }: ScriptOptions = {}): Running {
    const bash = ['bash', '--norc', '-euo', 'pipefail', '-c', script, 'slipway', ...args];
    const env = {
      ...WITHOUT_MACHINE_CONFIG,
      LC_ALL: 'C',
      GIT_NO_REPLACE_OBJECTS: '1',
      GIT_GRAFT_FILE: '/nonexistent',
      GIT_SHALLOW_FILE: '',
      GIT_ALTERNATE_OBJECT_DIRECTORIES: gitQuote(this.surroundings.clone.objectsFolder),
      GIT_EDITOR: 'true',
    };
    return this.spawn('git', lowPriority ? ['nice', '-n', '19', ...bash] : bash, env, withHome ? [this.homeMount] : []);
  }

  async attempt(script: string, args?: readonly string[], options: ScriptOptions = {}): Promise<Finished> {
    const { gitTimeoutMs } = this.surroundings;
    try {
      return await capture(this.startScript(script, args, options), { timeoutMs: gitTimeoutMs, ...options });
    } catch (error) {
      throw hasCode(error, 'timed-out') ? gitHung(gitTimeoutMs) : error;
    }
  }

  async script(script: string, args?: readonly string[], options?: ScriptOptions): Promise<string> {
    return outputOf(await this.attempt(script, args, options), 'Git in the worktree');
  }

  close(): Promise<void> {
    return this.keeper.close();
  }

  /** Laid over a sandbox's own mounts, these let it read the repository and change none of it. */
  get readOnlyMounts(): Mount[] {
    const parts = partsOf(this.folder);
    const { tree } = overlaysOf(this.surroundings.clone.folders, this.folder, this.layer);
    return [
      { source: tree?.merged ?? parts.tree, target: this.inside.tree },
      { source: parts.git, target: this.inside.git },
    ];
  }

  private get homeMount(): Mount {
    const { home } = overlaysOf(this.surroundings.clone.folders, this.folder, this.layer);
    return { source: home?.merged ?? partsOf(this.folder).home, target: this.inside.home, writable: true };
  }

  private takeStandby(kind: SandboxKind): Sandbox | undefined {
    const ready = this.standby.get(kind);
    this.standby.delete(kind);
    // A project that was added meanwhile may have brought a checkout that must be hidden.
    if (ready?.sandbox.isCurrent() && ready.hidden.join('\0') === this.surroundings.hidden().join('\0'))
      return ready.sandbox;
    ready?.sandbox.discard();
    return undefined;
  }

  private policy(kind: SandboxKind, more: readonly Mount[] = []): Policy {
    const { clone, hidden, personal } = this.surroundings;
    if (!this.disposable) verifyIdentity(this.folder);
    const { inside } = this;
    const parts = partsOf(this.folder);
    const overlays = overlaysOf(clone.folders, this.folder, this.layer);
    const protectedParts = (this.disposable ? [] : PROTECTED_PARTS).map((part) => ({
      source: path.join(this.folder, part),
      target: path.join(inside.tree, '..', part),
    }));
    const forAgents = [this.homeMount, { source: parts.tmp, target: inside.tmp, writable: true }, ...personal];
    return {
      cwd: inside.tree,
      hidden: hidden(),
      network: kind === 'git' ? 'none' : 'keeper',
      mergedPipes: kind === 'shell',
      mounts: [
        // Only the objects: the clone's refs and configuration are none of an agent's business.
        { source: clone.objectsFolder, target: clone.objectsFolder },
        { source: overlays.tree?.merged ?? parts.tree, target: inside.tree, writable: true },
        { source: parts.git, target: inside.git, writable: true },
        { source: parts.given, target: inside.given },
        ...protectedParts,
        ...(kind === 'git' ? [] : forAgents.filter(({ target }) => !more.some((mount) => mount.target === target))),
        ...more,
      ],
    };
  }
}

export const gitHung = (timeoutMs: number): SlipwayError =>
  new SlipwayError({
    code: 'git-hung',
    message: `Git did not finish in the worktree within ${timeoutMs / 1000} s. A pipe may stand where it expects a file.`,
    nextStep: 'Look for one with `find . ../git -type p` in `slipway worktree shell`, remove it, and retry.',
  });
