import { randomUUID } from 'node:crypto';
import { SlipwayError } from '@slipway/contract/errors';
import { resolveSettings } from '@slipway/contract/resolve-settings';
import { capture, type Running } from '@slipway/system/processes';
import { takeTurns } from '@slipway/system/tasks';
import type { ActiveWorktree } from '@slipway/worktree/active-worktree';
import type { Worktree } from '@slipway/worktree/worktree';
import { serveDoor } from '../door/serve-door.ts';
import type { Machine } from '../machine.ts';
import { networkRulesFor, variablesFor, type ProjectView } from '../projects/environment.ts';
import type { Project } from '../projects/project.ts';
import type { Projects } from '../projects/projects.ts';
import type { ShellRequest, TerminalSize } from './shell-protocol.ts';

// Only a process in the same sandbox can resize its terminal. It hears of a new size through a pipe in the ticket's
// /tmp, and must not be stopped for touching the terminal from the background.
const ON_TERMINAL = `stty rows "$SLIPWAY_ROWS" cols "$SLIPWAY_COLUMNS"
mkfifo "$SLIPWAY_SIZES"
(trap '' TTOU INT QUIT TSTP; while read -r rows columns; do stty rows "$rows" cols "$columns" </dev/tty; done <>"$SLIPWAY_SIZES" &) >/dev/null 2>&1
export PS1="$SLIPWAY_PROMPT"
eval "$SLIPWAY_COMMAND"`;

/** `script` makes a terminal inside the sandbox, which so never holds the person's own. */
const IN_TERMINAL =
  process.platform === 'darwin'
    ? ['script', '-q', '/dev/null', 'bash', '--norc', '-c', ON_TERMINAL]
    : ['script', '--quiet', '--return', '--flush', '--command', ON_TERMINAL, '/dev/null'];

const RESIZE_TIMEOUT_MS = 10_000;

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

/** Dragging a window's edge gives many sizes, and each costs a sandbox. So they go in turn, and only the latest. */
function resizerFor(active: ActiveWorktree, sizes: string): ShellSession['resize'] {
  const inTurn = takeTurns();
  let latest: TerminalSize | undefined;
  return (size) => {
    latest = size;
    inTurn(async () => {
      if (size !== latest) return;
      const tell = `until [ -p "$0" ]; do sleep 0.1; done; echo ${size.rows} ${size.columns} > "$0"`;
      await capture(active.spawn('program', ['sh', '-c', tell, sizes]), { timeoutMs: RESIZE_TIMEOUT_MS });
    }).catch(() => {});
  };
}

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
    const sizes = `${active.inside.tmp}/.terminal-${randomUUID()}`;
    const running = terminal
      ? active.spawn('shell', IN_TERMINAL, {
          ...env,
          SHELL: '/bin/bash',
          TERM: terminal.name,
          SLIPWAY_ROWS: `${terminal.rows}`,
          SLIPWAY_COLUMNS: `${terminal.columns}`,
          SLIPWAY_SIZES: sizes,
          SLIPWAY_PROMPT: `${worktree.record.key} \\w \\$ `,
          SLIPWAY_COMMAND: command,
        })
      : active.spawn('shell', ['bash', '--norc', '-c', command], env);
    running.stdout.pause();
    const stopServing = serveDoor(door, {
      rules: () => networkRulesFor('run', machine, view),
      onDenial: () => {},
    });
    return {
      running,
      resize: resizerFor(active, sizes),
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
