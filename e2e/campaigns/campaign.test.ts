import { startGitHubFake } from '@slipway/testkit/github-fake';
import { git } from '@slipway/testkit/repositories';
import { startSlipway } from '@slipway/testkit/slipway';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { addGitHubProject, addProject, agentOutput, createHolds, GITHUB_TOKEN, lines } from '../cli/support.ts';

let slipway, github, holds;

beforeAll(async () => {
  holds = await createHolds();
  [slipway, github] = await Promise.all([
    startSlipway({ slots: 6, env: holds.env }),
    startGitHubFake({ token: GITHUB_TOKEN }),
  ]);
});
afterAll(async () => {
  await slipway?.stop();
  await github?.close();
});

const read = (key) => slipway.api('GET /tickets/:key', { params: { key } });
const readCampaign = (name) => slipway.api('GET /campaigns/:name', { params: { name } });
const reaches = (key, state) => slipway.waitFor(key, (ticket) => ticket.state === state);
/** A sweep first reads all pull requests again, which spares the wait for a poll. */
const sweep = (body = { dryRun: true }) => slipway.api('POST /sweeps', { body });
const fileIn =
  (project, campaign) =>
  async (title, command, fields = {}) =>
    (await slipway.api('POST /tickets', { body: { project, campaign, title, command, ...fields } })).key;

async function merge(key, method) {
  await github.merge((await reaches(key, 'in_review')).pullRequest.number, method);
  await sweep();
  await reaches(key, 'merged');
}

describe('a campaign of six tickets, with a diamond and two that share a file', () => {
  const BRANCH = 'slipway/campaign/checkout';
  let repository, file;
  const keys = {};
  const campaignPulls = () => github.pullRequests.filter(({ branch }) => branch === BRANCH);

  /** Waits until exactly these run, and each of the rest that has not run waits for the given reason. */
  async function expectStanding(running, waiting) {
    const standing = async () => {
      const { tickets } = await readCampaign('checkout');
      const named = (state) => tickets.filter((ticket) => ticket.state === state);
      return {
        running: named('running').map(({ title }) => title),
        waiting: Object.fromEntries(named('queued').map((ticket) => [ticket.title, ticket.waiting.code])),
      };
    };
    await expect.poll(standing).toEqual({ running, waiting });
    for (const name of running) await expect.poll(() => agentOutput(slipway, keys[name])).toContain(`holding ${name}`);
    expect(await standing()).toEqual({ running, waiting });
  }

  test('runs in order, with all the parallelism that the order allows', async () => {
    const files = { 'menu.txt': 'home\n', '.slipway.yml': 'env: { FROM: target }\n' };
    repository = await addGitHubProject(slipway, github, 'shop', files);
    await slipway.json('campaign', 'add', 'Checkout', '--project', 'shop');
    file = fileIn('shop', 'checkout');
    // Each fails unless it was cut after the work that it needs.
    const add = async (name, work, fields) => (keys[name] = await file(name, `set -e; hold ${name}; ${work}`, fields));
    await add('schema', 'echo schema > schema');
    await add('api', 'cat schema > api', { blockedBy: [keys.schema] });
    await add('form', 'cat schema > form', { blockedBy: [keys.schema] });
    await add('launch', 'cat api form > launch', { blockedBy: [keys.api, keys.form] });
    await add('cart-link', 'echo cart >> menu.txt', { paths: ['menu.txt'] });
    const options = ['--project', 'shop', '--campaign', 'checkout', '--path', './menu.txt'];
    const command = 'hold pay-link; echo pay >> menu.txt';
    keys['pay-link'] = (await slipway.json('ticket', 'add', 'pay-link', ...options, '--command', command)).key;

    const diamond = { api: 'blocked', form: 'blocked', launch: 'blocked' };
    await expectStanding(['schema', 'cart-link'], { ...diamond, 'pay-link': 'overlap' });
    await Promise.all(['schema', 'cart-link'].map(holds.release));
    await expectStanding([], { ...diamond, 'pay-link': 'overlap' });
    expect(campaignPulls()).toEqual([]);

    await merge(keys.schema, 'squash');
    await expectStanding(['api', 'form'], { launch: 'blocked', 'pay-link': 'overlap' });
    await expect.poll(campaignPulls).toMatchObject([{ target: 'main', draft: true, state: 'open' }]);
    await merge(keys['cart-link']);
    await expectStanding(['api', 'form', 'pay-link'], { launch: 'blocked' });
    await Promise.all(['api', 'form', 'pay-link'].map(holds.release));
    await merge(keys.api);
    await merge(keys['pay-link']);
    await expectStanding([], { launch: 'blocked' });
    await merge(keys.form, 'rebase');
    await expectStanding(['launch'], {});
    await holds.release('launch');
    await merge(keys.launch);

    expect(github.pullRequests.filter(({ target }) => target === BRANCH)).toHaveLength(6);
    expect(lines(await git(repository.bare, 'show', `${BRANCH}:menu.txt`))).toEqual(['home', 'cart', 'pay']);
    expect(await git(repository.bare, 'rev-list', '--count', 'main')).toBe('1');
    expect(await slipway.json('campaign', 'show', 'checkout')).toMatchObject({ progress: { total: 6, merged: 6 } });
    await expect.poll(() => campaignPulls()[0].body).toContain('Every ticket of this campaign has merged');
  });

  test("the target's changes arrive through a ticket, and settings come from the target before that", async () => {
    const workflow = { '.github/workflows/ci.yml': 'on: push\n' };
    await repository.push({ ...workflow, '.slipway.yml': 'env: { FROM: newer-target }\n', 'menu.txt': 'start\n' });
    keys.late = await file('late', 'echo "$FROM" > late; test ! -e .github');
    const { branch } = await reaches(keys.late, 'in_review');
    expect(await git(repository.bare, 'show', `${branch}:late`)).toBe('newer-target');
    await expect
      .poll(() => readCampaign('checkout'))
      .toMatchObject({ behind: 1, conflict: { with: 'main', files: [{ path: 'menu.txt' }] } });

    const command =
      "grep -q 'conflicts in menu.txt' && printf 'start\\ncart\\npay\\n' > menu.txt && git commit -qam Merge";
    await slipway.api('PATCH /projects/:name', {
      params: { name: 'shop' },
      body: { settings: { agent: { command } } },
    });
    const { key } = await slipway.json('campaign', 'sync', 'checkout');
    expect((await slipway.api('POST /campaigns/:name/sync', { params: { name: 'checkout' } })).key).toBe(key);
    // The target's protected files need no second approval.
    expect(await slipway.waitFor(key)).toMatchObject({ state: 'in_review', findings: [] });
    await merge(key);
    await expect.poll(() => readCampaign('checkout')).toMatchObject({ behind: 0, conflict: null });
    await expect(slipway.api('POST /campaigns/:name/sync', { params: { name: 'checkout' } })).rejects.toThrow(
      'lacks nothing',
    );
  });

  test('its one pull request ends it, and a ticket that is left goes on against the target', async () => {
    const after = await fileIn('shop')('after', 'cat launch > after', { blockedBy: [keys.launch] });
    expect((await read(after)).waiting.code).toBe('blocked');
    await github.merge(campaignPulls()[0].number);
    await expect.poll(() => readCampaign('checkout')).toMatchObject({ state: 'merged', error: null });
    await reaches(after, 'in_review');
    const { pullRequest } = await slipway.waitFor(keys.late, ({ campaign }) => campaign === null);
    expect(github.pullRequests[pullRequest.number - 1].target).toBe('main');
    expect(campaignPulls()).toHaveLength(1);
  });
});

test('on a plain remote: a plan that meets touched files, the forecast, a squash into the campaign and the sweep', async () => {
  const { name, checkout, push } = await addProject(slipway, { 'prices.txt': 'tea 1\ncake 2\n' });
  const { branch } = await slipway.api('POST /campaigns', { body: { project: name, title: 'Prices' } });
  const file = fileIn(name, 'prices');
  const configure = (settings) => slipway.api('PATCH /projects/:name', { params: { name }, body: { settings } });
  const first = await file('Raise', 'sed -i s/2/3/ prices.txt; hold raise');
  await expect.poll(() => agentOutput(slipway, first)).toContain('holding raise');
  await configure({ steps: { plan: { approval: false } } });
  // While it plans, it cannot write.
  const second = await file('Lower', "sed -i s/2/0/ prices.txt 2>/dev/null || printf '## Files\\n- prices.txt\\n'");
  const waiting = await slipway.waitFor(second, ({ waiting }) => waiting?.code === 'overlap');
  expect(waiting).toMatchObject({ state: 'queued', plannedPaths: ['prices.txt'], run: { state: 'ended' } });
  await slipway.json('ticket', 'paths', second, '--allow-overlap');
  await reaches(second, 'in_review');
  await holds.release('raise');

  const files = [{ path: 'prices.txt', kind: 'content', lines: [{ from: 2, to: 2 }] }];
  await expect
    .poll(async () => (await read(first)).conflicts)
    .toEqual([{ kind: 'ticket', with: second, files, moreFiles: 0 }]);
  expect((await slipway.cli('ticket', 'show', second)).stdout).toContain(
    `Will conflict with ${first}:\n  prices.txt (line 2)`,
  );
  await slipway.api('POST /tickets/:key/decline', { params: { key: second } });
  await expect.poll(async () => (await read(first)).conflicts).toEqual([]);

  const own = (await reaches(first, 'in_review')).branch;
  await git(checkout, 'fetch', '--quiet');
  await git(checkout, 'checkout', '--quiet', branch);
  await git(checkout, 'merge', '--squash', `origin/${own}`);
  await git(checkout, 'commit', '--quiet', '--message', 'Raise');
  await git(checkout, 'push', '--quiet', 'origin', branch, `:${own}`);
  await git(checkout, 'checkout', '--quiet', 'main');
  await sweep();
  await reaches(first, 'merged');
  // Only the squash on the campaign's branch proves that its work exists elsewhere.
  await slipway.api('POST /worktrees/:key/remove', { params: { key: first }, body: {} });

  // After a clean merge no agent runs: this one would fail the ticket.
  await configure({ agent: { command: 'false' } });
  await push({ 'news.txt': 'Open on Sundays\n' });
  const sync = await slipway.api('POST /campaigns/:name/sync', { params: { name: 'prices' } });
  expect(await slipway.waitFor(sync.key)).toMatchObject({
    state: 'in_review',
    answer: 'main merged without conflicts.',
  });

  await git(checkout, 'merge', '--quiet', '--no-edit', branch);
  await git(checkout, 'push', '--quiet', 'origin', 'main');
  await expect.poll(() => readCampaign('prices')).toMatchObject({ state: 'merged' });
  await reaches(sync.key, 'declined');
});
