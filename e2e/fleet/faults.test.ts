import { setTimeout as sleep } from 'node:timers/promises';
import { hasCode } from '@slipway/contract/errors';
import { startGitHubFake } from '@slipway/testkit/github-fake';
import { markedProcesses } from '@slipway/testkit/marked-processes';
import { git } from '@slipway/testkit/repositories';
import { runSql } from '@slipway/testkit/services';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { changedFiles, GITHUB_TOKEN, lines } from '../cli/support.ts';
import { FAULTS, startFaultyFleet } from './faulty-fleet.ts';

const TICKETS = Number(process.env.FAULT_TICKETS ?? 14);
const SEED = Number(process.env.FAULT_SEED ?? 1);
/** Tickets that are started before each fault. */
const WAVE = Number(process.env.FAULT_EVERY ?? 2);
const PATIENCE_MS = 180_000;

/** Rounds in which every fault comes once, in an order, at a moment and to a victim that the seed decides. */
function planFaults(count: number) {
  const round = fc.tuple(
    fc.shuffledSubarray([...FAULTS], { minLength: FAULTS.length }),
    fc.infiniteStream(fc.record({ victim: fc.nat(5), afterMs: fc.nat(1000), forMs: fc.nat(5000) })),
  );
  return fc
    .sample(round, { seed: SEED, numRuns: Math.ceil(count / FAULTS.length), unbiased: true })
    .flatMap(([kinds, details]) => kinds.map((kind) => ({ kind, ...details.next().value })))
    .slice(0, count);
}

test(
  `${TICKETS} tickets each end in one pull request (seed ${SEED})`,
  { timeout: 2 * PATIENCE_MS + TICKETS * 20_000 },
  async () => {
    const [fleet, github] = await Promise.all([startFaultyFleet(), startGitHubFake({ token: GITHUB_TOKEN })]);
    onTestFinished(async () => {
      await Promise.all([fleet.close(), github.close()]);
    });
    const project = 'shop';
    const { bare, cloneUrl: source } = await github.createRepository(`acme/${project}`);
    const add = () =>
      fleet.server().api('POST /projects', { body: { source, apiUrl: github.apiUrl, token: GITHUB_TOKEN } });
    // With so short a grace period, a busy machine cuts connections by itself.
    await expect.poll(add).toMatchObject({ name: project, codeHost: 'github' });
    await git(bare, 'config', 'core.logAllRefUpdates', 'always');
    const sql = async (query: string): Promise<string[]> => lines(await runSql(fleet.databaseUrl, query));
    const marked = markedProcesses();

    const keys: string[] = [];
    for (let index = 0; index < TICKETS; index++) {
      // It can be run again at any point, as a real agent can.
      const command = `${marked.detach}; echo ${index} >first-${index}; git add -A; git commit -qm Half; sleep 1; echo ${index} >second-${index}`;
      const body = { project, title: `Change ${index}`, command, backlog: true };
      keys.push((await fleet.server().api('POST /tickets', { body })).key);
    }

    const start = (key: string): Promise<unknown> =>
      fleet
        .server()
        .api('POST /tickets/:key/start', { params: { key } })
        .catch((error: unknown) => hasCode(error, 'wrong-state') || Promise.reject(error));
    const unfinished = () =>
      sql(`SELECT key, state, lane, "pullStep" FROM "Ticket" WHERE state IN ('queued', 'running')`);
    for (const [step, fault] of planFaults(Math.ceil(TICKETS / WAVE)).entries()) {
      for (const key of keys.slice(step * WAVE, (step + 1) * WAVE)) await expect.poll(() => start(key)).toBeTruthy();
      await sleep(fault.afterMs);
      await fleet.suffer(fault);
      // So that faults meet work from the first ticket to the last.
      await expect
        .poll(async () => (await unfinished()).length, { timeout: PATIENCE_MS, interval: 250 })
        .toBeLessThan(12);
    }
    await expect.poll(unfinished, { timeout: PATIENCE_MS, interval: 500 }).toEqual([]);

    expect(await sql(`SELECT key, state, error FROM "Ticket" WHERE state <> 'in_review'`)).toEqual([]);
    const branches = await sql('SELECT branch FROM "Ticket" ORDER BY id');
    expect(github.pullRequests.map(({ branch }) => branch).sort()).toEqual(branches.toSorted());
    for (const [index, branch] of branches.entries()) {
      expect(await changedFiles(bare, branch)).toEqual([`first-${index}`, `second-${index}`]);
      const everPushed = lines(await git(bare, 'log', '--walk-reflogs', '--format=%H', `refs/heads/${branch}`));
      expect(everPushed).not.toEqual([]);
      expect(await git(bare, 'rev-list', ...everPushed, '--not', branch), `${branch} was forced`).toBe('');
    }
    expect(await sql(`SELECT id FROM "Run" WHERE "liveSlot" IS NOT NULL OR state <> 'ended'`)).toEqual([]);
    await expect.poll(marked.pids).toEqual([]);
    const [disturbed] = await sql('SELECT count(*) - count(DISTINCT "ticketId"), sum(attempt - 1) FROM "Run"');
    console.log(`Further runs and further attempts: ${disturbed?.replace('|', ' and ')}.`);

    await fleet.stopRunners();
    await expect.poll(fleet.runnersProcesses).toEqual([]);
  },
);
