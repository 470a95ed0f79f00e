import { randomUUID } from 'node:crypto';
import { SlipwayError } from '@slipway/contract/errors';
import { resolveSettings } from '@slipway/contract/resolve-settings';
import { capture, type Running } from '@slipway/system/processes';
import type { Worktree } from '@slipway/worktree/worktree';
import { serveDoor } from '../door/serve-door.ts';
import type { Machine } from '../machine.ts';
import { networkRulesFor, variablesFor, type ProjectView } from '../projects/environment.ts';
import type { Project } from '../projects/project.ts';
import type { Projects } from '../projects/projects.ts';
import type { ShellRequest, TerminalSize } from './shell-protocol.ts';

// `script` makes a terminal inside the sandbox, which so never holds the person's own. Only a process in the same
// sandbox can resize that terminal, and it hears of a new size through a pipe in the ticket's /tmp.
const IN_TERMINAL = `mkfifo "$1"
while read -r rows columns < "$1"; do stty -F /dev/pts/0 rows "$rows" cols "$columns"; done >/dev/null 2>&1 &
exec script --quiet --return --flush --command 'stty rows "$LINES" cols "$COLUMNS"; unset LINES COLUMNS; eval "$SLIPWAY_COMMAND"' /dev/null`;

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
    const sizes = `${active.inside.tmp}/.terminal-${randomUUID()}`;
    const running = terminal
      ? active.spawn('shell', ['bash', '--norc', '-c', IN_TERMINAL, 'bash', sizes], {
          ...env,
          TERM: terminal.name,
          LINES: `${terminal.rows}`,
          COLUMNS: `${terminal.columns}`,
          SLIPWAY_COMMAND: `PS1='${worktree.record.key} \\w \\$ '; export PS1; ${command}`,
        })
      : active.spawn('shell', ['bash', '--norc', '-c', command], env);
    running.stdout.pause();
    const stopServing = serveDoor(await active.keeper.door(), {
      rules: () => networkRulesFor('run', machine, view),
      onDenial: () => {},
    });
    return {
      running,
      resize({ rows, columns }) {
        const writer = active.spawn('program', ['sh', '-c', `echo ${rows} ${columns} > "$0"`, sizes]);
        capture(writer, { timeoutMs: 2000 }).catch(() => {});
      },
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
