import { createClient } from '@slipway/contract/client';
import { SlipwayError } from '@slipway/contract/errors';
import { PROTOCOL_VERSION } from '@slipway/contract/runner-protocol';
import { defaultSettings } from '@slipway/contract/settings';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { connectRunner, line, openSocket, outcomes, startTestServer } from './harness.ts';
import { addPerson } from './people.ts';

let server;
const joined = {};
const connected = [];
const refusal = (code) => ({ code });
const invite = async (body = {}) => (await server.api('POST /runner-invites', { body })).token;
const join = (body) =>
  createClient({ url: server.url })('POST /runners', { body: { name: 'x', protocol: PROTOCOL_VERSION, ...body } });
const setMode = (name, mode) => server.api('PUT /runners/:name/mode', { params: { name }, body: { mode } });

async function connect(name, hello) {
  const runner = await connectRunner({ url: server.url, localRunnerToken: joined[name].token }, hello);
  connected.push(runner);
  return runner;
}

const worktreeOf = (ticket, project, runner) => ({
  ...{ ticket, project, slot: 1, path: `/${runner}/${ticket}/tree`, bytes: 1, holds: [], inspectedAt: null },
  ...{ createdAt: new Date().toISOString(), usedAt: new Date().toISOString(), dueAt: null },
});

beforeAll(async () => {
  server = await startTestServer();
  for (const name of ['ann', 'bob']) joined[name] = await join({ token: await invite(), name });
  const runner = await connect('ann');
  for (const name of ['shop', 'blog']) {
    await server.api('POST /projects', { body: { source: `https://git.test/${name}`, token: `token-of-${name}` } });
    const params = { name, secret: 'KEY' };
    await server.api('PUT /projects/:name/secrets/:secret', {
      params,
      body: { value: `key-of-${name}`, scope: 'run' },
    });
  }
  await runner.close();
});
afterEach(async () => {
  for (const { key } of (await server.api('GET /tickets', { query: { state: ['queued', 'running'] } })).items) {
    await server.act(key, 'decline');
  }
  await Promise.all(connected.splice(0).map((runner) => runner.close()));
  await expect.poll(async () => (await server.api('GET /runners')).some(({ online }) => online)).toBe(false);
});
afterAll(async () => {
  await server.close();
  expect(server.warnings.filter((warning) => !warning.includes('"disconnected"'))).toEqual([]);
});

test('an invitation works once, survives a mismatch in versions, and is no credential itself', async () => {
  const token = await invite();
  await expect(openSocket(server.url, token)).rejects.toThrow('401');
  await expect(join({ token, protocol: 0 })).rejects.toMatchObject({
    nextStep: expect.stringMatching(/^Upgrade the runner/),
  });
  await expect(join({ token, protocol: 99 })).rejects.toMatchObject({
    nextStep: expect.stringMatching(/^Upgrade the server/),
  });

  const tries = await Promise.allSettled([1, 2, 3].map(() => join({ token, name: 'ann' })));
  expect(tries.flatMap(({ value }) => value?.name ?? [])).toEqual(['ann-2']);
  expect(tries.flatMap(({ reason }) => reason?.code ?? [])).toEqual(['invite-refused', 'invite-refused']);
  await server.api('DELETE /runners/:name', { params: { name: 'ann-2' } });
  expect((await server.api('GET /runners')).map(({ name }) => name)).toEqual(['ann', 'bob']);
});

test('tickets that no runner fits say why, and block none behind them', async () => {
  const ann = await connect('ann', { offer: { agents: ['command'], projects: ['shop'] } });
  ann.script.readSettings = () => new Promise(() => {});
  const urgent = { priority: 'urgent', command: 'true' };
  await Promise.all(Array.from({ length: 5 }, () => server.file('blog', urgent)));
  const [gpu, chosen, claude, blog] = await Promise.all([
    server.file('shop', { ...urgent, runnerLabels: ['GPU'] }),
    server.file('shop', { ...urgent, runner: 'bob' }),
    server.file('shop', { priority: 'urgent', agent: 'claude-code' }),
    server.file('blog', urgent),
  ]);
  await (await ann.claim(await server.file('shop', { command: 'true', priority: 'low' }))).finish(outcomes.unchanged);
  const bob = await connect('bob', { slots: 0, offer: { agents: ['command'], projects: [] } });
  await Promise.all([
    server.waits(gpu, 'labels-missing'),
    server.waits(claude, 'agent-missing'),
    server.waits(blog, 'project-not-taken'),
  ]);
  await bob.close();
  await server.waits(chosen, 'runner-offline');

  const able = await connect('bob', { slots: 3, offer: { labels: ['gpu'], projects: ['shop'] } });
  const runs = [await able.claimNext(), await able.claimNext(), await able.claimNext()];
  expect(new Set(runs.map(({ ticket }) => ticket.key))).toEqual(new Set([gpu, chosen, claude]));
  await able.call('updateRun', { ...runs[0].lease, agent: 'command' });
  expect((await server.ticket(runs[0].ticket.key)).run).toMatchObject({ runner: 'bob', agent: 'command' });
  await expect(server.file('shop', { runner: 'nobody' })).rejects.toMatchObject(refusal('unknown-runner'));
});

test('urgent tickets that had no runner all go before a later one, once a runner fits', async () => {
  const ann = await connect('ann', { slots: 1 });
  const gpu = (priority, label) => server.file('shop', { priority, runnerLabels: [label] });
  const [first, second] = [await gpu('urgent', 'gpu'), await gpu('urgent', 'gpu')];
  await gpu('low', 'arm');
  await (await ann.claim(await server.file('shop'))).finish(outcomes.unchanged);

  const bob = await connect('bob', { slots: 2, offer: { labels: ['gpu', 'arm'] } });
  const runs = [await bob.claimNext(), await bob.claimNext()];
  expect(new Set(runs.map(({ ticket }) => ticket.key))).toEqual(new Set([first, second]));

  const startsOfBob = async () => (await server.api('GET /runners')).find(({ name }) => name === 'bob').starts;
  for (const [index, { lease }] of runs.entries()) {
    const start = { worktree: 'new', layer: 'none', method: null, steps: [{ name: 'fetch', ms: 10 + 20 * index }] };
    await bob.call('updateRun', { ...lease, start });
    expect(await startsOfBob()).toMatchObject({ count: index + 1, medianMs: 10 + 10 * index });
  }
});

test("the fleet's disk use counts a runner that is switched off", async () => {
  const report = (runner, worktrees) =>
    runner.call('reportStorage', {
      use: { worktrees, archives: 0, layers: 0, clones: 0, spares: 0, free: 1e12 },
      ...{ budgetBytes: null, minFreeBytes: 0, nextSweepAt: new Date().toISOString(), unmanaged: [] },
    });
  const [ann, bob] = [await connect('ann'), await connect('bob')];
  await Promise.all([report(ann, 1), report(bob, 10)]);
  await bob.close();
  await report(ann, 2);
  const latest = async (query) => (await server.api('GET /storage/history', { query })).at(-1);
  expect(await latest({})).toMatchObject({ worktrees: 12, free: 2e12 });
  expect(await latest({ runner: 'ann' })).toMatchObject({ worktrees: 2 });
});

test('a runner without Claude Code gets a ticket whose .slipway.yml names a command', async () => {
  const values = { ...defaultSettings, agent: { command: 'make' } };
  const script = { readSettings: () => ({ values, sources: { agent: 'repository' } }) };
  const ann = await connect('ann', { script, offer: { agents: ['command'] } });
  await server.api('POST /projects', { body: { source: 'https://git.test/made' } });
  await ann.claim(await server.file('made'));
});

test('after a run has lacked the agent of a step in .slipway.yml, its retry goes to a runner that has it', async () => {
  const values = { ...defaultSettings, steps: { review: { agent: 'codex' } } };
  const script = { readSettings: () => ({ values, sources: { steps: 'repository' } }) };
  const ann = await connect('ann', { script, offer: { agents: ['claude-code'] } });
  await server.api('POST /projects', { body: { source: 'https://git.test/read' } });
  const key = await server.file('read');
  const run = await ann.claim(key);
  const bob = await connect('bob');
  await run.finish({ ...outcomes.failed(), error: { code: 'agent-missing', message: 'No Codex.', nextStep: '' } });
  expect((await server.ticket(key)).error.nextStep).toContain('such as bob');
  await server.act(key, 'retry');
  await bob.claim(key);
});

test("a project's limit holds across runners", async () => {
  await server.configure('blog', { concurrency: 1 });
  const ann = await connect('ann');
  const first = await ann.claim(await server.file('blog'));
  const bob = await connect('bob');
  const second = await server.file('blog', { runner: 'bob' });
  await server.waits(second, 'project-limit');
  await first.finish(outcomes.unchanged);
  await bob.claim(second);
  await server.configure('blog', {});
});

test('a runner gets nothing of a project that it does not take, or of a run that it was not given', async () => {
  const ann = await connect('ann');
  const key = await server.file('blog');
  const { lease } = await ann.claim(key);
  await (await ann.claim(await server.file('blog'))).finish(outcomes.cancelled);
  const [ended] = (await server.api('GET /tickets', { query: { state: 'cancelled' } })).items;

  joined.guest = await join({ token: await invite({ projects: ['shop'] }), name: 'guest' });
  const guest = await connect('guest', { offer: { projects: ['shop', 'blog'] } });
  expect(await guest.call('listProjects')).toMatchObject([{ name: 'shop', credential: { token: 'token-of-shop' } }]);
  expect(await guest.call('claimRun', lease)).toBeNull();
  expect(await guest.call('heartbeat', { leases: [lease] })).toEqual(['lost']);
  expect(await guest.call('describeTickets', { keys: [key] })).toEqual([]);
  expect([await guest.call('hasEnded', ended), await ann.call('hasEnded', ended)]).toEqual([false, true]);
  const events = { ...lease, from: 0, events: [line('x')] };
  await expect(guest.call('appendEvents', events)).rejects.toMatchObject(refusal('unknown-run'));
  await guest.call('updateRun', { ...lease, branch: 'other' });
  await guest.call('releaseRun', lease);
  await guest.call('finishRun', { ...lease, outcome: outcomes.pushed() });
  await guest.call('reportWorktrees', { keys: null, worktrees: [worktreeOf(key, 'blog', 'guest')], archives: [] });
  expect(await server.api('GET /worktrees', { query: {} })).toEqual([]);
  expect(await server.ticket(key)).toMatchObject({
    state: 'running',
    head: null,
    branch: expect.stringContaining(key),
  });

  // Once its owner drops the project, it learns only enough to look after the worktrees that it has.
  const narrowed = await connect('ann', { offer: { projects: ['shop'] } });
  const list = await narrowed.call('listProjects');
  expect(list.map(({ name }) => name)).toEqual(['shop', 'blog', 'made', 'read']);
  expect(JSON.stringify(list)).not.toContain('-of-blog');
  expect(await narrowed.call('claimRun', { ...lease, attempt: 2 })).toBeNull();
  await server.reaches(key, { state: 'queued', run: { state: 'ended' } });
});

test('a path ties its project to the runner that has it', async () => {
  const [ann, bob] = [await connect('ann'), await connect('bob')];
  ann.script.inspectRemote = () => Promise.reject(new Error('No such folder.'));
  await server.api('POST /projects', { body: { source: '/srv/notes' } });
  expect((await ann.call('listProjects')).map(({ name }) => name)).not.toContain('notes');
  await expect(server.file('notes', { runner: 'ann' })).rejects.toMatchObject(refusal('invalid-request'));

  await setMode('bob', 'draining');
  const key = await server.file('notes');
  await server.waits(key, 'runner-draining');
  await setMode('bob', 'active');
  await bob.claim(key);
});

test('a paused runner keeps its tickets, and a drained one hands them over', async () => {
  const ann = await connect('ann');
  const [idle, busy] = [await server.file('shop'), await server.file('shop')];
  const runs = [await ann.claimNext(), await ann.claimNext()];
  const runOf = (key) => runs.find(({ ticket }) => ticket.key === key);
  const { lease } = runOf(busy);
  await runOf(idle).finish(outcomes.unchanged);
  const bob = await connect('bob');
  await setMode('ann', 'paused');
  await server.act(idle, 'reply', { text: 'More' });
  await server.waits(idle, 'runner-paused');
  expect(ann.received('handOverRun')).toEqual([]);

  await setMode('ann', 'draining');
  await bob.claim(idle);
  await expect.poll(() => ann.received('handOverRun')).toContainEqual(lease);
  expect((await server.ticket(busy)).run).toMatchObject({ runner: 'ann', state: 'running' });
  await ann.call('releaseRun', lease);
  expect(await bob.claim(busy)).toMatchObject({ reason: 'first', firstRunId: lease.runId, lease: { attempt: 1 } });
  await setMode('ann', 'active');
});

test('a run that was never claimed does not wait out the grace period', async () => {
  const ann = await connect('ann');
  const key = await server.file('shop');
  await server.reaches(key, { run: { runner: 'ann', state: 'queued' } });
  const bob = await connect('bob');
  await ann.close();
  await expect.poll(async () => (await server.api('GET /runners'))[0].online).toBe(false);
  // Any change of mode brings the next pass forward.
  await setMode('bob', 'active');
  await bob.claim(key);
});

test("a member controls only their own runner, and an owner-only runner takes only its owner's tickets", async () => {
  const cy = await addPerson(server, 'cy');
  joined.cys = await join({
    token: (await cy.api('POST /runner-invites', { body: {} })).token,
    name: 'cys',
    formerId: joined.bob.id,
  });
  expect(joined.cys.name).toBe('cys');
  const pause = cy.api('PUT /runners/:name/mode', { params: { name: 'bob' }, body: { mode: 'paused' } });
  await expect(pause).rejects.toMatchObject(refusal('forbidden'));
  await expect(cy.api('DELETE /runners/:name', { params: { name: 'bob' } })).rejects.toMatchObject(
    refusal('forbidden'),
  );

  const runner = await connect('cys', { offer: { people: ['cy', 'everyone.'] } });
  expect((await server.api('GET /runners')).find(({ name }) => name === 'cys').diagnoses).toContainEqual(
    expect.objectContaining({ name: 'people', detail: expect.stringContaining('names "everyone.", and nobody') }),
  );
  const path = server.api('POST /projects', { body: { source: '/home/cy/private', runner: 'cys' } });
  await expect(path).rejects.toMatchObject(refusal('forbidden'));
  const others = await server.file('shop');
  await runner.claim((await cy.api('POST /tickets', { body: { project: 'shop', title: 'Mine' } })).key);
  expect((await server.ticket(others)).run).toBeNull();
  await cy.api('DELETE /runners/:name', { params: { name: 'cys' } });
});

test("a runner that fails to sweep is named, and the others' removals are still reported", async () => {
  const report = { trigger: 'request', dryRun: false, startedAt: new Date().toISOString(), ms: 1, bytesFreed: 5 };
  const removed = [{ ticket: 'SHOP-1', bytes: 5 }];
  const fail = () =>
    Promise.reject(new SlipwayError({ code: 'disk-full', message: 'No room.', nextStep: 'Free some.' }));
  const ann = await connect('ann', {
    script: { sweep: () => ({ ...report, removed, kept: [], unmanaged: [], warnings: [] }) },
  });
  await connect('bob', { script: { sweep: fail } });
  const sweep = () => server.api('POST /sweeps', { body: {} });
  expect(await sweep()).toMatchObject({ removed, warnings: ['The runner bob failed to sweep: No room.'] });
  ann.script.sweep = fail;
  await expect(sweep()).rejects.toMatchObject(refusal('disk-full'));
});

test('removing a runner ends its access and moves its tickets, and joining again gives its worktrees back', async () => {
  const ann = await connect('ann');
  const key = await server.file('shop');
  await ann.claim(key);
  await ann.call('reportWorktrees', { keys: null, worktrees: [worktreeOf(key, 'shop', 'ann')], archives: [] });
  const bob = await connect('bob');

  await server.api('DELETE /runners/:name', { params: { name: 'ann' } });
  await ann.closed;
  await expect(openSocket(server.url, joined.ann.token)).rejects.toThrow('401');
  await bob.claim(key);
  expect(await server.api('GET /worktrees', { query: {} })).toMatchObject([
    { ticket: key, runner: 'ann', online: false },
  ]);
  expect((await server.api('GET /runners'))[0]).toMatchObject({ name: 'ann', mode: 'removed', worktrees: 1 });

  joined.ann = await join({ token: await invite(), formerId: joined.ann.id });
  const back = await connect('ann');
  await bob.call('reportWorktrees', { keys: null, worktrees: [worktreeOf(key, 'shop', 'bob')], archives: [] });
  const release = (given) => server.api('DELETE /worktrees/:key/hold', { params: { key: given } });
  expect([await release(key), await release(`${key}@ann`)]).toMatchObject([{ runner: 'bob' }, { runner: 'ann' }]);
  expect(back.received('holdWorktree')).toEqual([{ key, hold: null }]);
});
