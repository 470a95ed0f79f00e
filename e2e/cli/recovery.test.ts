import { existsSync } from 'node:fs';
import path from 'node:path';
import { phaseSchema } from '@slipway/contract/events';
import { findProgram } from '@slipway/system/programs';
import { startGitHubFake, type GitHubFake } from '@slipway/testkit/github-fake';
import { git } from '@slipway/testkit/repositories';
import { startSlipway, SYSTEM_PATH, type Slipway } from '@slipway/testkit/slipway';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { agentOutput, branchesOf, createHolds, GITHUB_TOKEN, isRunning, lines, watch } from './support.ts';

const SLOTS = phaseSchema.options.length + 1;
/** Each go of the agent leaves a mark of its own, in a file that it does not commit and in the transcript. */
const MARK = 'mark=mark-$(cat /proc/sys/kernel/random/uuid); echo $mark >> marks.txt; echo $mark';

let slipway: Slipway;
let github: GitHubFake;
/** Called just before GitHub opens a pull request. */
let beforeOpening: (() => undefined) | undefined;
let holds: Awaited<ReturnType<typeof createHolds>>;

beforeAll(async () => {
  holds = await createHolds();
  [slipway, github] = await Promise.all([
    startSlipway({ slots: SLOTS, env: holds.env }),
    startGitHubFake({
      token: GITHUB_TOKEN,
      beforeAnswer: ({ operation }) => (operation === 'pulls/create' ? beforeOpening?.() : undefined),
    }),
  ]);
});
afterAll(async () => {
  await slipway?.stop();
  await github?.close();
});

async function fileTicket(name: string, settings: object, command = MARK) {
  const files = { 'README.md': name, '.slipway.yml': JSON.stringify(settings) };
  const { bare, cloneUrl } = await github.createRepository(`acme/${name}`, files);
  await slipway.api('POST /projects', { body: { source: cloneUrl, apiUrl: github.apiUrl, token: GITHUB_TOKEN } });
  const { key } = await slipway.api('POST /tickets', { body: { project: name, title: 'Survive', command } });
  return { name, bare, key };
}

/** Makes git wait in the phases that run no command of the project's. */
async function holdGit(round: string): Promise<void> {
  const hold = `hold ${round} >/dev/null </dev/null`;
  const reach = (phase: string) => `touch ${holds.folder}/${round}-${phase}; ${hold}`;
  const realGit = findProgram('git', SYSTEM_PATH);
  await holds.addProgram(
    'git',
    `case "$*" in
      */${round}-fetch-*' fetch '*) ${reach('fetch')};;
      */${round}-hand-off-*' index-pack '*) ${reach('hand-off')};;
      */${round}-push-*' push '*) ${reach('push')};;
      'read-tree --reset -u '*) [ "$(${realGit} show $4:README.md)" != ${round}-worktree ] || ${hold};;
    esac
    exec ${realGit} "$@"`,
  );
}

/** One ticket for each phase, and waiting in it. */
function holdInEveryPhase(round: string) {
  const hold = `hold ${round}`;
  const settings: Record<string, object> = {
    setup: { setup: hold },
    services: { services: { slow: { run: 'sleep 600', ready: hold } } },
    plan: { steps: { plan: { approval: false, agent: { command: `${hold}; echo Leave a mark.` } } } },
    checks: { checks: [hold] },
    review: { steps: { review: { agent: { command: `${hold}; echo Verdict: approve` } } } },
  };
  return Promise.all(
    phaseSchema.options.map(async (phase) => {
      const ticket = await fileTicket(
        `${round}-${phase}`,
        settings[phase] ?? {},
        phase === 'agent' ? `${MARK}; ${hold}` : MARK,
      );
      await slipway.waitFor(ticket.key, ({ run }) => run?.phase === phase);
      if (['fetch', 'hand-off', 'push'].includes(phase)) {
        await expect.poll(() => existsSync(path.join(holds.folder, ticket.name))).toBe(true);
      }
      if (phase === 'agent') await expect.poll(() => agentOutput(slipway, ticket.key)).toContain(`holding ${round}`);
      return ticket;
    }),
  );
}

/** GitHub has opened this ticket's pull request, and the server has not heard of it. */
async function holdAtPullRequest(round: string) {
  const asked = github.requests.length;
  beforeOpening = () => {
    beforeOpening = undefined;
    github.inject({ kind: 'lose-reply', operation: 'pulls/create' });
    github.inject({ kind: 'hang', operation: 'pulls/list' });
  };
  const ticket = await fileTicket(`${round}-pull`, {});
  const operations = () => github.requests.slice(asked).map(({ operation }) => operation);
  await expect.poll(() => operations().join()).toMatch(/pulls\/create.*pulls\/list/);
  return ticket;
}

const faults = {
  'kill -9 of the server': { round: 'server', strike: () => slipway.kill() },
  'kill -9 of the runner': { round: 'runner', strike: async () => process.kill(await slipway.runnerPid(), 'SIGKILL') },
  'Ctrl-C': {
    round: 'interrupt',
    strike: async () => {
      process.kill(-slipway.pid, 'SIGINT');
      expect(await slipway.ended()).toMatchObject({ exitCode: 0 });
    },
  },
};

test.each(Object.entries(faults))(
  'after %s in any phase, a ticket goes on with its files to one pull request',
  { timeout: 240_000 },
  async (_, { round, strike }) => {
    const stopsServer = round !== 'runner';
    await holdGit(round);
    const tickets = [...(stopsServer ? [await holdAtPullRequest(round)] : []), ...(await holdInEveryPhase(round))];
    const following = slipway.cli('ticket', 'logs', String(tickets.at(-1)?.key), '--follow');
    await expect.poll(watch(following)).toContain('== push');
    const marksOf = async (key: string) => (await agentOutput(slipway, key)).filter((line) => line.startsWith('mark-'));
    const marksBefore = await Promise.all(tickets.map(({ key }) => marksOf(key)));
    expect(marksBefore.flat()).toHaveLength(stopsServer ? 6 : 5);

    const runnerPid = await slipway.runnerPid();
    await strike();
    await expect.poll(() => isRunning(runnerPid)).toBe(false);
    await holds.release(round);
    if (stopsServer) slipway = await startSlipway({ slots: SLOTS, env: holds.env, home: slipway.home });
    else await expect.poll(slipway.output).toContain('The runner stopped (SIGKILL)');

    for (const [index, { name, key, bare }] of tickets.entries()) {
      const { state, error, branch, head, pullRequest } = await slipway.waitFor(key);
      expect({ name, state, error }).toEqual({ name, state: 'in_review', error: null });
      const pulls = github.pullRequests.filter(({ repository }) => repository === `acme/${name}`);
      expect(pulls).toMatchObject([{ url: pullRequest?.url, draft: true, head }]);
      expect(await branchesOf(bare)).toEqual(['main', branch]);
      const marks = lines(await git(bare, 'show', `${branch}:marks.txt`));
      expect(marks).toEqual(expect.arrayContaining(marksBefore[index] ?? []));
      expect(await marksOf(key)).toEqual(marks);
    }
    const whole = await slipway.cli('ticket', 'logs', String(tickets.at(-1)?.key));
    expect(await following).toMatchObject({ exitCode: 0, stdout: whole.stdout });
  },
);
