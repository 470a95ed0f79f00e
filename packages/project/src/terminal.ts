import { randomUUID } from 'node:crypto';
import type { Mount, Variables } from '@slipway/sandbox/sandbox';
import { capture, type Running } from '@slipway/system/processes';
import { takeTurns } from '@slipway/system/tasks';
import type { ActiveWorktree } from '@slipway/worktree/active-worktree';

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

export interface TerminalSize {
  rows: number;
  columns: number;
}

type Resize = (size: TerminalSize) => void;

/** Dragging a window's edge gives many sizes, and each costs a sandbox. So they go in turn, and only the latest. */
function resizerFor(active: ActiveWorktree, sizes: string): Resize {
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

export interface TerminalCommand {
  command: string;
  terminal: TerminalSize & { name: string };
  env: Variables;
  mounts?: readonly Mount[];
  /** Begins a shell's prompt. */
  label: string;
}

export function spawnOnTerminal(
  active: ActiveWorktree,
  { command, terminal, env, mounts, label }: TerminalCommand,
): { running: Running; resize: Resize } {
  const sizes = `${active.inside.tmp}/.terminal-${randomUUID()}`;
  const variables = {
    ...env,
    SHELL: '/bin/bash',
    TERM: terminal.name,
    SLIPWAY_ROWS: `${terminal.rows}`,
    SLIPWAY_COLUMNS: `${terminal.columns}`,
    SLIPWAY_SIZES: sizes,
    SLIPWAY_PROMPT: `${label} \\w \\$ `,
    SLIPWAY_COMMAND: command,
  };
  return { running: active.spawn('shell', IN_TERMINAL, variables, mounts), resize: resizerFor(active, sizes) };
}
