import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync } from 'node:fs';
import path from 'node:path';
import { checkoutOf } from '@slipway/guard/checkouts';
import { findSibling } from '@slipway/guard/siblings/admit';
import { findCaller } from '@slipway/guard/siblings/agent-processes';
import { openProcessTable } from '@slipway/guard/siblings/process-table';
import { Sessions } from '@slipway/guard/siblings/sessions';
import { findProgram } from '@slipway/system/programs';
import { createPerson } from '@slipway/testkit/person';
import { createRemote } from '@slipway/testkit/repositories';
import { median, repeat, timeScript } from '../measure/time.ts';
import type { Report } from '../report.ts';

const PROCESSES = 500;
const ROUNDS = 60;

const BY_HAND = `root=$(git rev-parse --show-toplevel)
for pid in $(pgrep -x claude); do
  cwd=$(lsof -w -a -d cwd -p $pid -Fn | sed -n 's/^n//p')
  [ "$(git -C "$cwd" rev-parse --show-toplevel 2>/dev/null)" != "$root" ] || found=$pid
done
[ -n "$found" ]`;

const COMMIT = `git add -A && git commit -m "$(cat <<'EOF'\nFix the parser\n\nIt dropped the last line.\nEOF\n)" 2>&1 | tail -n 5`;

function timed(task: () => void): number {
  const startedAt = performance.now();
  task();
  return performance.now() - startedAt;
}

export async function run(report: Report): Promise<void> {
  const [{ checkout }, quiet, person] = [await createRemote(), await createRemote(), await createPerson()];
  await person.guard(checkout, 'install', '--protect', checkout);
  const { path: worktree } = await person.guard<{ path: string }>(checkout, 'open', 'task');
  const agent = path.join(person.userHome, 'claude');
  copyFileSync(findProgram('cat') ?? '', agent);
  const others = Array.from({ length: PROCESSES }, (_, index) =>
    spawn(index === 0 ? agent : 'cat', { cwd: index === 0 ? checkout : '/', stdio: ['pipe', 'ignore', 'ignore'] }),
  );
  await Promise.all(others.map((child) => once(child, 'spawn')));

  try {
    const tool = (name: string, input: object) => ({
      hook_event_name: 'PreToolUse',
      tool_name: name,
      tool_input: input,
    });
    const sessions = new Sessions(person.home, openProcessTable());
    const calls = [
      ['a command, alone in a checkout', quiet.checkout, tool('Bash', { command: 'npm test' }), /^$/],
      ['a commit with a heredoc, in a worktree', worktree, tool('Bash', { command: COMMIT }), /^$/],
      ['an edit of the primary checkout', worktree, tool('Edit', { file_path: `${checkout}/a` }), /"deny"/],
      [
        `a start, with a sibling among ${PROCESSES} processes`,
        checkout,
        { hook_event_name: 'SessionStart' },
        /already/,
      ],
    ] as const;
    for (const [index, [name, cwd, fields, expected]] of calls.entries()) {
      const options = { cwd, env: person.env, input: JSON.stringify({ session_id: `${index}`, cwd, ...fields }) };
      const rounds = await repeat(ROUNDS, async () => {
        // Each start is a first one.
        if (fields.hook_event_name === 'SessionStart') sessions.remove(`${index}`);
        return {
          bare: timed(() => spawnSync(process.execPath, ['-e', '0'], options)),
          hook: timed(() => {
            const { status, stdout } = spawnSync(process.execPath, [person.bin, 'guard', 'hook'], options);
            if (status !== 0 || !expected.test(stdout.toString())) throw new Error(`The hook misjudged ${name}.`);
          }),
        };
      });
      const baseline = { name: 'node -e 0', value: median(rounds.map(({ bare }) => bare)) };
      const value = median(rounds.map(({ hook }) => hook));
      report.figure({ name: `Hook call: ${name}`, unit: 'ms', value, baseline, atMost: 1.5 });
    }

    const detect = (): void => {
      const [table, here] = [openProcessTable(), checkoutOf(checkout) ?? null];
      const { process: self, family } = findCaller(table, process.pid, here?.root);
      const session = { ...self, id: 'self', agent: 'claude-code' as const, family, checkout: here, blockedBy: null };
      const sibling = findSibling(new Sessions(person.home, table), session);
      if (sibling?.pid !== others[0]?.pid) throw new Error('The sibling was not found.');
    };
    const rounds = await repeat(ROUNDS, async () => ({
      own: timed(detect),
      byHand: await timeScript(BY_HAND, checkout),
    }));
    const baseline = { name: 'pgrep, lsof and git rev-parse', value: median(rounds.map(({ byHand }) => byHand)) };
    const name = `Detection among ${PROCESSES} processes`;
    report.figure({ name, unit: 'ms', value: median(rounds.map(({ own }) => own)), baseline, atMost: 0.5 });
    report.figure({ name: `${name}, the first time`, unit: 'ms', value: rounds[0]?.own ?? 0, baseline, atMost: 0.5 });
  } finally {
    for (const child of others) child.kill();
  }
}
