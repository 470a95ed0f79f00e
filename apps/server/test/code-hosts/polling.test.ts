import { execFileSync } from 'node:child_process';
import { Allowance } from '@slipway/connectors/allowance';
import { startGitHubFake } from '@slipway/testkit/github-fake';
import { git } from '@slipway/testkit/repositories';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { POLL_MS } from '../../src/pulls/poller.ts';
import { connectRunner, outcomes, startTestServer } from '../harness.ts';

const token = 'ghp_polling';
const PULLS = 50;
const HOUR_MS = 3_600_000;
let server, runner, github, repository;

/** The clock. Polls are held at GitHub's door, and each one that is let in stands for POLL_MS. */
const door = { isShut: true, held: [] };
function holdPoll({ body }) {
  if (!door.isShut || !body?.query?.startsWith('query Statuses')) return undefined;
  return new Promise((resolve) => door.held.push(resolve));
}
const pollIsHeld = () => expect.poll(() => door.held.length, { interval: 2 }).toBe(1);
/** A poll has been dealt with once the next is at the door. */
async function letOnePollIn() {
  door.held.pop()();
  await pollIsHeld();
}

const tickets = async (state) => (await server.api('GET /tickets', { query: { state, bodies: 'false' } })).items;
const counted = () => github.requests.filter(({ status }) => status !== 304).length;

beforeAll(async () => {
  // Waiting between writes takes real time, and has a test of its own.
  vi.spyOn(Allowance.prototype, 'waitToWrite').mockResolvedValue();
  [server, github] = await Promise.all([
    startTestServer({ pollMs: 10 }),
    startGitHubFake({ token, beforeAnswer: holdPoll }),
  ]);
  repository = await github.createRepository('acme/shop');
  github.permissions.set('ann', 'write');
  runner = await connectRunner(server, { slots: 4 });
  await server.api('POST /projects', { body: { source: repository.cloneUrl, apiUrl: github.apiUrl, token } });
});
afterAll(async () => {
  await server.close();
  await github.close();
  expect(server.warnings).toEqual([]);
});

/** Takes the next run, and pushes a commit that writes the ticket's own file. */
async function work(content, onto) {
  const run = await runner.claimNext();
  const { key } = run.ticket;
  const ref = `refs/heads/slipway/${key}-fix-the-cart`;
  const parents = onto.map((parent, index) => `${index === 0 ? 'from' : 'merge'} ${parent}\n`).join('');
  const data = (text) => `data <<END\n${text}\nEND\n`;
  const commit = `commit ${ref}\nmark :1\ncommitter A <a@example.com> 0 +0000\n${data('Work')}${parents}`;
  const input = `${commit}M 644 inline ${key}\n${data(content)}\nget-mark :1\n`;
  const head = execFileSync('git', ['-C', repository.bare, 'fast-import', '--quiet'], { input }).toString().trim();
  github.setCheck(head, { name: 'test', conclusion: 'success', log: '' });
  await run.finish({ ...outcomes.pushed(head), replies: run.messages.map(({ id }) => ({ id, text: 'Done.' })) });
}

test('50 pull requests, of which 20 change, are followed for an hour with under 500 counted requests', async () => {
  const base = await git(repository.bare, 'rev-parse', 'main');
  for (let count = 0; count < PULLS; count++) {
    await server.file('shop');
    await work('first', [base]);
    // A poll that is held for long would time out.
    if (count % 10 === 5) await pollIsHeld().then(letOnePollIn);
  }
  await expect.poll(() => tickets('in_review')).toHaveLength(PULLS);
  // The fake reads every branch for each request.
  await git(repository.bare, 'pack-refs', '--all');
  await pollIsHeld();
  // Some have been talked about before the hour begins.
  for (let number = 41; number <= PULLS; number++) github.review(number, { author: 'ann', verdict: 'APPROVED' });

  const keyOf = (pull) => /SHOP-\d+/.exec(pull.branch)[0];
  const startsRun = (reason) => (ticket) => ticket.run.reason === reason;
  const comments = [{ path: 'README.md', line: 1, body: 'Say more.' }];
  const kinds = [
    [(pull) => github.merge(pull.number, 'squash'), ({ state }) => state === 'merged'],
    [
      (pull) => github.review(pull.number, { author: 'ann', verdict: 'CHANGES_REQUESTED', comments }),
      startsRun('review'),
    ],
    [(pull) => github.setCheck(pull.head, { name: 'test', conclusion: 'failure', log: 'FAIL' }), startsRun('checks')],
    [(pull) => repository.push({ [keyOf(pull)]: 'theirs' }), startsRun('conflict')],
    [(pull) => github.comment(pull.number, { author: 'ann', body: '@slipway Rename it.' }), startsRun('review')],
    [(pull) => github.decline(pull.number), ({ state }) => state === 'declined'],
    [(pull) => (pull.draft = false), ({ pullRequest }) => !pullRequest.draft],
  ];

  const before = counted();
  const delays = [];
  let change;
  for (let poll = 0; poll < HOUR_MS / POLL_MS; poll++) {
    // The worst moment: just after the last poll was answered.
    if (poll % 7 === 3 && delays.length < 20) {
      const [make, isNoticed] = kinds[delays.length % kinds.length];
      change = { pull: github.pullRequests[delays.length], isNoticed, delay: 0 };
      await make(change.pull);
    }
    await letOnePollIn();
    if (!change) continue;
    change.delay += POLL_MS;
    const find = async () => (await tickets()).find(({ key }) => key === keyOf(change.pull));
    // A follow-up has its run a moment after it is queued.
    await expect.poll(async () => (await find()).run.state !== 'ended' || (await find()).state !== 'queued').toBe(true);
    const ticket = await find();
    if (!change.isNoticed(ticket)) {
      expect(change.delay, `change ${delays.length}`).toBeLessThan(60_000);
      continue;
    }
    delays.push(change.delay);
    if (ticket.state === 'queued') {
      await work('mended', [await git(repository.bare, 'rev-parse', 'main'), change.pull.head]);
      await expect.poll(find).toMatchObject({ state: 'in_review' });
    }
    change = undefined;
  }

  const used = counted() - before;
  console.info(`${used} counted requests; each change was noticed within ${Math.max(...delays) / 1000} s`);
  expect(delays).toHaveLength(20);
  expect(Math.max(...delays)).toBeLessThanOrEqual(60_000);
  expect(used).toBeLessThan(500);
  expect(github.pullRequests[1].threads[0].comments).toHaveLength(2);
}, 300_000);

test('however many people look, a project has one poll under way', async () => {
  await Promise.all((await tickets('in_review')).map(({ key }) => server.ticket(key)));
  await tickets();
  expect(door.held).toHaveLength(1);
});

test('at a rate limit nothing more is asked, and what is known is kept and marked as stale', async () => {
  const [{ key, pullRequest }] = await tickets('in_review');
  github.inject({ kind: 'secondary-rate-limit', seconds: 600 });
  door.isShut = false;
  door.held.pop()();
  const stale = { ...pullRequest, staleSince: expect.any(String) };
  await server.reaches(key, { state: 'in_review', pullRequest: stale, waiting: { code: 'rate-limited' } });
  await expect.poll(async () => (await tickets('in_review')).every((one) => one.pullRequest.staleSince)).toBe(true);
  expect(github.requests.at(-1).status).toBe(403);
  expect(github.requests.filter(({ status }) => status === 403)).toHaveLength(1);

  vi.spyOn(Allowance.prototype, 'check').mockReturnValue();
  await server.reaches(key, { waiting: null });
  expect((await server.ticket(key)).pullRequest).toEqual(pullRequest);
});
