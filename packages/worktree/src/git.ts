import {
  capture,
  outputOf,
  startProcess,
  type CaptureOptions,
  type Finished,
  type Running,
} from '@slipway/system/processes';

/** Nothing that a repository configures may run on the runner, and nothing may prune what the clone lends. */
const ALWAYS = ['core.hooksPath=/dev/null', 'core.fsmonitor=false', 'gc.auto=0', 'maintenance.auto=false'];

/** Set when Slipway is started from a git hook. They would aim git at that repository. */
const REPOSITORY_VARIABLES =
  /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|NAMESPACE|PREFIX|QUARANTINE_PATH)$/;

export const WITHOUT_MACHINE_CONFIG = { GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' };

export interface GitOptions extends CaptureOptions {
  env?: NodeJS.ProcessEnv;
  config?: readonly string[];
  /** Gives git the owner's configuration and environment: needed for their credentials and their own checkout. */
  asOwner?: boolean;
}

/** Git outside any sandbox. It is never given a worktree that an agent has had. */
export class Git {
  constructor(
    private readonly place: { gitDir: string } | { cwd: string },
    private readonly defaults: GitOptions = {},
  ) {}

  with(options: GitOptions): Git {
    return new Git(this.place, this.merged(options));
  }

  start(args: readonly string[], options: GitOptions = {}): Running {
    const { env, config = [], asOwner } = this.merged(options);
    const inherited = asOwner
      ? Object.fromEntries(Object.entries(process.env).filter(([name]) => !REPOSITORY_VARIABLES.test(name)))
      : { PATH: process.env.PATH, ...WITHOUT_MACHINE_CONFIG };
    const place = 'gitDir' in this.place ? ['--git-dir', this.place.gitDir] : ['-C', this.place.cwd];
    return startProcess(['git', ...place, ...[...ALWAYS, ...config].flatMap((setting) => ['-c', setting]), ...args], {
      cwd: '/',
      env: { ...inherited, LC_ALL: 'C', GIT_NO_REPLACE_OBJECTS: '1', GIT_OPTIONAL_LOCKS: '0', ...env },
    });
  }

  attempt(args: readonly string[], options: GitOptions = {}): Promise<Finished> {
    return capture(this.start(args, options), this.merged(options));
  }

  async text(args: readonly string[], options?: GitOptions): Promise<string> {
    return outputOf(await this.attempt(args, options), `git ${args[0]}`);
  }

  async lines(args: readonly string[], options?: GitOptions): Promise<string[]> {
    return (await this.text(args, options)).split('\n').filter(Boolean);
  }

  /** For commands run with `-z`. */
  async fields(args: readonly string[], options?: GitOptions): Promise<string[]> {
    return (await this.text(args, options)).split('\0').slice(0, -1);
  }

  /** For commands whose exit code 1 means "no" or "none". */
  async optional(args: readonly string[], options?: GitOptions): Promise<string | undefined> {
    const finished = await this.attempt(args, options);
    return finished.code === 1 ? undefined : outputOf(finished, `git ${args[0]}`);
  }

  async isAncestor(ancestor: string, descendant: string): Promise<boolean> {
    return (
      ancestor === descendant ||
      (await this.optional(['merge-base', '--is-ancestor', ancestor, descendant])) !== undefined
    );
  }

  private merged(options: GitOptions): GitOptions {
    const { env, config = [] } = this.defaults;
    return {
      ...this.defaults,
      ...options,
      env: { ...env, ...options.env },
      config: [...config, ...(options.config ?? [])],
    };
  }
}

/** A value in a git configuration file, or a path in a list of object folders. */
export const gitQuote = (text: string): string => `"${text.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;
