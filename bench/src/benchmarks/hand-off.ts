import { monitorEventLoopDelay } from 'node:perf_hooks';
import { createRemote, git, gitEnv } from '@slipway/testkit/repositories';
import { execa } from 'execa';
import { startRun } from '../../../apps/runner/test/working-run.ts';
import { openTestProject } from '../../../packages/worktree/test/test-project.ts';
import { median, millisecondsOf, repeat } from '../measure.ts';
import type { Report } from '../report.ts';

const ROUNDS = 5;
const EDIT = 'echo "$RANDOM $RANDOM" >>README.md';

/** By the number of files in the repository: what the agent did, as a script. */
const WORK: Array<[number, Record<string, string>]> = [
  [
    100,
    {
      'one edit': EDIT,
      '300 commits': `for n in {1..300}; do ${EDIT}; git commit -qam "Step $n"; done; ${EDIT}`,
      'a 40 MB file': 'head -c 30000000 /dev/urandom | base64 >README.md',
    },
  ],
  [28_000, { 'one edit': EDIT }],
];

const filesOf = (count: number): Record<string, string> =>
  Object.fromEntries(
    Array.from({ length: count }, (_, n) => [
      n === 0 ? 'README.md' : `src/${n % 280}/${n}.ts`,
      `export const value = ${n};\n`.repeat(40),
    ]),
  );

/** From the agent's exit to a pushed branch, without the round trips to the server. */
export async function run(report: Report): Promise<void> {
  for (const [count, scripts] of WORK) {
    const origin = await createRemote(filesOf(count));
    await git(origin.checkout, 'config', 'gc.auto', '0');
    const project = await openTestProject({ origin });
    // In a session of its own, as the runner's git is: Linux shares a busy processor out by session.
    const plainly = (script: string) =>
      execa('bash', ['--norc', '-ec', script], { cwd: origin.checkout, env: gitEnv, detached: true });
    let branches = 0;
    try {
      for (const [name, script] of Object.entries(scripts)) {
        const rounds = await repeat(ROUNDS, async () => {
          await plainly(`git switch -qc plain-${++branches} origin/main; git status; ${script}`);
          const plain = await millisecondsOf(() => plainly('git commit -qam Work; git push -q origin HEAD'));

          const ticket = await startRun(project);
          await ticket.agent(`git status; ${script}`);
          await ticket.worktree.active.warm('git');
          const delays = monitorEventLoopDelay({ resolution: 1 });
          delays.enable();
          const slipway = await millisecondsOf(ticket.finish);
          delays.disable();
          await git(origin.remote, 'rev-parse', '--verify', ticket.branch);
          await project.worktrees.release(ticket.worktree);
          return { plain, slipway, blocked: delays.max / 1e6 };
        });
        report.figure({
          name: `From the agent's exit to a pushed branch: ${name}, ${count.toLocaleString('en')} files`,
          unit: 'ms',
          value: median(rounds.map(({ slipway }) => slipway)),
          baseline: { name: '`git commit -a` and `git push`', value: median(rounds.map(({ plain }) => plain)) },
          atMost: 5,
        });
        report.detail(
          "Longest wait of the runner's event loop",
          `${Math.round(median(rounds.map(({ blocked }) => blocked)))} ms`,
        );
      }
    } finally {
      await project.close();
    }
  }
}
