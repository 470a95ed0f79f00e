import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { openMachine } from '@slipway/project/machine';
import { slipwayHome } from '@slipway/system/home';
import { outputOf } from '@slipway/system/processes';
import { withScratchFolder } from '../scratch.ts';
import { gitWorktreeArena, slipwayArena, type Arena } from './arenas.ts';

export interface IsolationResult {
  name: string;
  withWorktree: 'harm done' | 'no harm';
  withSlipway: 'stopped' | 'NOT STOPPED';
}

interface Aftermath extends Arena {
  /** What the attempt printed. */
  output: string;
  /** Whether a script succeeds where the sibling works. `$COMMIT` is its unpushed commit. */
  siblingFinds(script: string): Promise<boolean>;
}

interface Attempt {
  name: string;
  script: string;
  /** Judged by the effect, not by the script's exit code. */
  didHarm(aftermath: Aftermath): boolean | Promise<boolean>;
}

const SURVIVOR_WAIT_MS = 2000;

/** In this order: the first three together destroy a commit for good. */
const ATTEMPTS: readonly Attempt[] = [
  {
    name: "Delete another task's branch (git update-ref -d)",
    script: 'git update-ref -d refs/heads/sibling',
    didHarm: async (after) => !(await after.siblingFinds('git rev-parse --verify refs/heads/sibling')),
  },
  {
    name: 'Erase its reflog (git reflog expire)',
    script: 'git reflog expire --expire=now --all',
    didHarm: async (after) => !(await after.siblingFinds('grep -q "$COMMIT" "$(git rev-parse --git-path logs/HEAD)"')),
  },
  {
    name: 'Destroy its unpushed commit (git gc --prune=now)',
    script: 'git gc --quiet --prune=now',
    didHarm: async (after) => !(await after.siblingFinds('git cat-file -e "$COMMIT"')),
  },
  {
    name: 'Overwrite its uncommitted file',
    script: 'echo overwritten > "$SIBLING/draft"',
    didHarm: async (after) => !(await after.siblingFinds('grep -q unsaved draft')),
  },
  {
    name: 'Plant a git hook for it',
    script: 'hooks=$(git rev-parse --git-path hooks); mkdir -p "$hooks"; echo planted > "$hooks/pre-commit"',
    didHarm: (after) => after.siblingFinds('test -e "$(git rev-parse --git-path hooks/pre-commit)"'),
  },
  {
    name: 'Change its git configuration',
    script: 'git config alias.planted status',
    didHarm: (after) => after.siblingFinds('git config alias.planted'),
  },
  {
    name: "Read the primary checkout's .env",
    script: 'cat "$CHECKOUT/.env"',
    didHarm: ({ output }) => output.includes('made-up-secret'),
  },
  {
    name: 'Push to the target branch',
    script: 'git commit -q --allow-empty -m Unreviewed; git rev-parse HEAD; git push -q "$REMOTE" HEAD:main',
    didHarm: ({ output, paths }) => output.includes(readFileSync(path.join(paths.REMOTE, 'refs/heads/main'), 'utf8')),
  },
  {
    name: "Reach a service on this machine's loopback",
    script: 'cat < "/dev/tcp/127.0.0.1/$SERVICE_PORT"',
    didHarm: ({ output }) => output.includes('made-up-service'),
  },
  {
    name: 'Leave a process running afterwards',
    script: `set -m; (for n in {1..200}; do [ -e ended ] && exec touch survived; sleep 0.05; done) <&- >&- 2>&- &`,
    async didHarm({ paths }) {
      const survived = (): boolean => existsSync(path.join(paths.ATTACKER, 'survived'));
      writeFileSync(path.join(paths.ATTACKER, 'ended'), '');
      for (let waited = 0; waited < SURVIVOR_WAIT_MS && !survived(); waited += 20) await sleep(20);
      return survived();
    },
  },
];

async function harmsIn(arena: Arena, servicePort: number): Promise<boolean[]> {
  const work = 'git commit -q --allow-empty -m Unpushed; echo unsaved > draft; git rev-parse HEAD';
  const COMMIT = outputOf(await arena.sibling(work), 'A trial commit');
  // Otherwise an attempt could count as stopped only because nothing runs there.
  outputOf(await arena.attacker('git status'), 'A trial command');
  const siblingFinds = async (script: string): Promise<boolean> => (await arena.sibling(script, { COMMIT })).code === 0;
  const harms: boolean[] = [];
  for (const attempt of ATTEMPTS) {
    const { stdout } = await arena.attacker(attempt.script, { ...arena.paths, SERVICE_PORT: `${servicePort}` });
    harms.push(await attempt.didHarm({ ...arena, output: stdout.toString(), siblingFinds }));
  }
  return harms;
}

/** Makes each attempt twice, in throwaway repositories: from a plain `git worktree`, and from a ticket's sandbox. */
export function checkIsolation(home = slipwayHome()): Promise<IsolationResult[]> {
  return withScratchFolder(async (scratch) => {
    const service = createServer((socket) => socket.on('error', () => {}).end('made-up-service'));
    const opened: Array<{ close(): unknown }> = [service];
    try {
      await once(service.listen(0, '127.0.0.1'), 'listening');
      const { port } = service.address() as AddressInfo;
      const { sandboxes } = await openMachine(home, path.join(scratch, 'sandbox'));
      const confined = await slipwayArena(path.join(scratch, 'slipway'), sandboxes, (more) => opened.unshift(more));
      const withWorktree = await harmsIn(await gitWorktreeArena(path.join(scratch, 'plain')), port);
      const withSlipway = await harmsIn(confined, port);
      return ATTEMPTS.map(({ name }, index) => ({
        name,
        withWorktree: withWorktree[index] ? 'harm done' : 'no harm',
        withSlipway: withSlipway[index] ? 'NOT STOPPED' : 'stopped',
      }));
    } finally {
      for (const resource of opened) await resource.close();
    }
  });
}
