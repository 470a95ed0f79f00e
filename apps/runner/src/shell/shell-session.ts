import { SlipwayError } from '@slipway/contract/errors';
import { resolveSettings } from '@slipway/contract/resolve-settings';
import { serveDoor } from '@slipway/project/door/serve-door';
import { networkRulesFor, variablesFor, type ProjectView } from '@slipway/project/environment';
import type { Machine } from '@slipway/project/machine';
import { spawnOnTerminal } from '@slipway/project/terminal';
import type { Running } from '@slipway/system/processes';
import type { Worktree } from '@slipway/worktree/worktree';
import type { Project } from '../projects/project.ts';
import type { Projects } from '../projects/projects.ts';
import type { ShellRequest, TerminalSize } from './shell-protocol.ts';

export interface ShellSession {
  running: Running;
  resize(size: TerminalSize): void;
  /** Resolves to the exit code once the worktree has been let go. */
  ended: Promise<number>;
}

async function acquire(projects: Projects, key: string): Promise<{ project: Project; worktree: Worktree }> {
  for (const project of await projects.all()) {
    const worktree = await project.worktrees.acquire(key);
    if (worktree) return { project, worktree };
  }
  throw new SlipwayError({
    code: 'no-worktree',
    message: `${key} has no worktree on this machine.`,
    nextStep: 'Check the key with `slipway ticket list`. A ticket gets its worktree when it first runs.',
  });
}

/** A shell must open even while the remote is out of reach or `.slipway.yml` is broken. */
const viewOf = (project: Project): Promise<ProjectView> =>
  project
    .plan(0)
    .catch(() => ({ access: project.access, settings: resolveSettings({ project: project.access.settings }).values }));

/** A person's shell in a ticket's sandbox. During a run it shares the agent's files, /tmp and loopback. */
export async function startShell(
  machine: Machine,
  projects: Projects,
  request: Extract<ShellRequest, { type: 'open' }>,
): Promise<ShellSession> {
  const { key, terminal, command = terminal ? 'exec bash --norc -i' : 'exec bash --norc' } = request;
  const { project, worktree } = await acquire(projects, key.toUpperCase());
  const { active } = worktree;
  try {
    const view = await viewOf(project);
    const env = await variablesFor('run', active, view);
    // A run has set its own.
    if (worktree.users === 1) active.keeper.limit(view.settings.limits);
    const door = await active.keeper.door();
    const { running, resize } = terminal
      ? spawnOnTerminal(active, { command, terminal, env, label: worktree.record.key })
      : { running: active.spawn('shell', ['bash', '--norc', '-c', command], env), resize: () => {} };
    running.stdout.pause();
    const stopServing = serveDoor(door, {
      rules: () => networkRulesFor('run', machine, view),
      onDenial: () => {},
    });
    return {
      running,
      resize,
      ended: running.exited.finally(() => {
        stopServing();
        return project.worktrees.release(worktree);
      }),
    };
  } catch (error) {
    await project.worktrees.release(worktree);
    throw error;
  }
}
