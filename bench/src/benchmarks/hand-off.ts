import { setTimeout as sleep } from 'node:timers/promises';
import { agentFolder } from '@slipway/testkit/agent-clis';
import { startGitHubFake, type GitHubFake } from '@slipway/testkit/github-fake';
import { git } from '@slipway/testkit/repositories';
import { bash, modelVariables, startScriptedModel, steps } from '@slipway/testkit/scripted-model';
import { startSlipway, SYSTEM_PATH, type Slipway } from '@slipway/testkit/slipway';
import { median, repeat, timeScript, untilQuiet } from '../measure/time.ts';
import type { Report } from '../report.ts';

const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 7);
const TOKEN = 'token-for-the-github-fake';
const MODEL_KEY = 'sk-fake-key-for-the-scripted-model';
const EDIT = 'git status; echo "$RANDOM $RANDOM" >>README.md';

interface Case {
  name: string;
  files: number;
  /** What the agent does. */
  script: string;
  isClaudeCode?: boolean;
}

const CASES: Case[] = [
  { name: 'one edit', files: 100, script: EDIT },
  { name: 'one edit by Claude Code', files: 100, script: EDIT, isClaudeCode: true },
  {
    name: '300 commits',
    files: 100,
    script: `for n in {1..300}; do echo $RANDOM >>README.md; git commit -qam "Step $n"; done; ${EDIT}`,
  },
  { name: 'a 40 MB file', files: 100, script: 'head -c 30000000 /dev/urandom | base64 >README.md' },
  { name: 'one edit', files: 28_000, script: EDIT },
];

const filesOf = (count: number): Record<string, string> =>
  Object.fromEntries(
    Array.from({ length: count }, (_, n) => [
      n === 0 ? 'README.md' : `src/${n % 280}/${n}.ts`,
      `export const value = ${n};\n`.repeat(40),
    ]),
  );

async function addProject(slipway: Slipway, github: GitHubFake, name: string, files: number) {
  const { cloneUrl, checkout } = await github.createRepository(`acme/${name}`, filesOf(files));
  await git(checkout, 'config', 'gc.auto', '0');
  await git(checkout, 'remote', 'set-url', 'origin', cloneUrl.replace('//', `//x:${TOKEN}@`));
  await slipway.api('POST /projects', { body: { source: cloneUrl, apiUrl: github.apiUrl, token: TOKEN } });
  return checkout;
}

async function timePlain(github: GitHubFake, project: string, checkout: string, { script }: Case): Promise<number> {
  const branch = `plain-${github.pullRequests.length}`;
  await timeScript(`git switch -qc ${branch} origin/main; ${script}`, checkout);
  await untilQuiet();
  const pushed = await timeScript('git commit -qam Work; git push -q origin HEAD', checkout);
  const calledAt = Date.now();
  const response = await fetch(`${github.apiUrl}/repos/acme/${project}/pulls`, {
    method: 'POST',
    headers: { authorization: `Bearer ${TOKEN}` },
    body: JSON.stringify({ title: 'Work', head: branch, base: 'main', draft: true }),
  });
  if (response.status !== 201) throw new Error(await response.text());
  return pushed + (github.pullRequests.at(-1)?.openedAt ?? Number.NaN) - calledAt;
}

/** Milliseconds from the agent's exit to the start of the push, to its end, and to the pull request. */
async function timeSlipway(slipway: Slipway, github: GitHubFake, project: string, { script, isClaudeCode }: Case) {
  // The pause stands for an agent's minutes, in which the runner replaces its spare.
  const work = `${script}; sleep 1.5`;
  const agent = isClaudeCode ? { body: `Run: ${work}` } : { command: `${work}; echo "exit $EPOCHREALTIME"` };
  const before = github.pullRequests.length;
  const { key } = await slipway.api('POST /tickets', { body: { project, title: 'Work', ...agent } });
  // Asking after the ticket would compete with what is being measured.
  for (let waits = 0; github.pullRequests.length === before && waits < 1200; waits++) await sleep(100);
  const { state, error } = await slipway.waitFor(key);
  if (state !== 'in_review') throw new Error(`${key} is ${state}. ${error?.message}`);

  const entries = await slipway.transcript(key);
  const timeOf = (words: string): number =>
    entries.find(({ event }) => JSON.stringify(event).includes(words))?.at ?? Number.NaN;
  const [, clock] = /"exit ([\d.]+)"/.exec(JSON.stringify(entries)) ?? [];
  // Claude Code has no last word of its own. The hand-off is entered as soon as its process has gone.
  const exitedAt = clock ? Number(clock) * 1000 : timeOf('"phase":"hand-off"');
  const openedAt = github.pullRequests.at(-1)?.openedAt ?? Number.NaN;
  return {
    handedOff: timeOf('"phase":"push"') - exitedAt,
    pushed: timeOf('"Pushed ') - exitedAt,
    opened: openedAt - exitedAt,
  };
}

/** From the agent's exit to an open pull request, through `slipway up`. Both sides use the GitHub fake over HTTP. */
export async function run(report: Report): Promise<void> {
  const github = await startGitHubFake({ token: TOKEN });
  const script = steps([({ prompt }) => bash(/Run: (.*)/.exec(prompt)?.[1] ?? 'false')]);
  const model = await startScriptedModel({ apiKey: MODEL_KEY, script });
  const env = { PATH: `${agentFolder('claude-code')}:${SYSTEM_PATH}`, ...modelVariables(model.url, MODEL_KEY) };
  const slipway = await startSlipway({ slots: 1, env });
  const chosen = process.env.BENCH_CASES?.split(',').map(Number);
  try {
    for (const [index, one] of CASES.entries()) {
      if (chosen && !chosen.includes(index + 1)) continue;
      const project = `case-${index + 1}`;
      const checkout = await addProject(slipway, github, project, one.files);
      const isLarge = one.script !== EDIT || one.files > 100;
      const rounds = await repeat(isLarge ? Math.min(ROUNDS, 3) : ROUNDS, async () => {
        const plain = await timePlain(github, project, checkout, one);
        const times = await timeSlipway(slipway, github, project, one);
        return { plain, ...times };
      });
      const middle = (name: keyof (typeof rounds)[number]): number =>
        Math.round(median(rounds.map((round) => round[name])));
      report.figure({
        name: `From the agent's exit to an open pull request: ${one.name}, ${one.files.toLocaleString('en')} files`,
        unit: 'ms',
        value: middle('opened'),
        baseline: { name: '`git commit -a`, `git push`, one API call', value: middle('plain') },
        atMost: 5,
      });
      report.detail('Handed off after; pushed after', `${middle('handedOff')} ms; ${middle('pushed')} ms`);
    }
  } finally {
    await slipway.stop();
    await Promise.all([github.close(), model.close()]);
  }
}
