import { once } from 'node:events';
import { HEARTBEAT_MS } from '@slipway/contract/runner-protocol';
import { disconnected } from '@slipway/contract/rpc';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { connectRunner, HEAD, line, openSocket, outcomes, startTestServer } from './harness.ts';

let server, runner;
const file = (fields) => server.file('shop', fields);

async function fileAndClaim(fields) {
  const key = await file(fields);
  return { key, ...(await runner.claim(key)) };
}

async function reconnect(hello) {
  await runner.close();
  runner = await connectRunner(server, hello);
}

beforeAll(async () => {
  server = await startTestServer({ pollMs: 100 });
  runner = await connectRunner(server);
  await server.api('POST /projects', { body: { source: 'https://git.test/acme/shop.git' } });
});
beforeEach(() => reconnect());
// The next hello holds no lease, which ends the runs that this stops.
afterEach(async () => {
  const query = { state: ['queued', 'running', 'in_review'] };
  for (const { key } of (await server.api('GET /tickets', { query })).items) await server.act(key, 'decline');
});
afterAll(async () => {
  await server.close();
  expect(server.warnings.filter((warning) => !warning.includes('"disconnected"'))).toEqual([]);
});

describe('a ticket on a plain remote', () => {
  test('goes from filed to merged, and says who moved it', async () => {
    const filed = await server.api('POST /tickets', { body: { project: 'shop', title: 'Fix it', command: 'true' } });
    const { key } = filed;
    expect(filed).toMatchObject({ key: 'SHOP-1', state: 'queued', branch: 'slipway/SHOP-1-fix-it', run: null });
    expect(Math.abs(Date.parse(filed.createdAt) - Date.now())).toBeLessThan(60_000);

    const run = await runner.claimNext();
    expect(run).toMatchObject({ reason: 'first', slot: 1, ticket: { agent: { command: 'true' }, branch: null } });
    const start = { worktree: 'spare', layer: 'hit', method: 'copy', steps: [{ name: 'fetch', ms: 7 }] };
    await runner.call('updateRun', { ...run.lease, branch: 'work/SHOP-1', start });
    await runner.call('appendEvents', {
      ...run.lease,
      from: 0,
      events: [{ at: 1, event: { type: 'phase', phase: 'agent' } }],
    });
    expect(await server.ticket('shop-1')).toMatchObject({ state: 'running', branch: 'work/SHOP-1', waiting: null });
    expect(await server.api('GET /runners')).toMatchObject([
      {
        online: true,
        slots: [{ ticket: { key, phase: 'agent' } }, { ticket: null }],
        starts: { count: 1, medianMs: 7, spareHitRate: 1, copyFallbackRate: 1 },
      },
    ]);

    expect((await server.api('GET /tickets', { query: {} })).items).toEqual([await server.ticket(key)]);

    const outcome = { ...outcomes.pushed(), costUsd: 0.5 };
    await run.finish(outcome);
    await run.finish(outcome);
    expect(await server.ticket(key)).toMatchObject({ state: 'in_review', head: HEAD, pullRequest: null, costUsd: 0.5 });

    runner.script.findMerged = ({ tickets }) => tickets.map((ticket) => ticket.key);
    await server.reaches(key, { state: 'merged' });
    expect((await server.history(key)).changes.map(({ actor, from, to }) => [actor, from, to])).toEqual([
      ['admin', null, 'queued'],
      ['runner local', 'queued', 'running'],
      ['runner local', 'running', 'in_review'],
      ['slipway', 'in_review', 'merged'],
    ]);
    await expect(server.act(key, 'reply', { text: 'More' })).rejects.toMatchObject({ code: 'wrong-state' });
  });

  test('says when its merge cannot be looked for, but not because a runner is leaving', async () => {
    const { key, finish } = await fileAndClaim();
    await finish(outcomes.pushed());
    runner.script.findMerged = () => Promise.reject(disconnected());
    const calls = runner.received('findMerged').length;
    await expect.poll(() => runner.received('findMerged').length).toBeGreaterThan(calls + 3);
    expect((await server.ticket(key)).waiting).toBeNull();
    runner.script.findMerged = () => Promise.reject(new Error('No route.'));
    await server.reaches(key, { waiting: { message: 'Cannot tell if it has changed: No route.' } });
  });

  test('stays in the backlog until it is started', async () => {
    const key = await file({ backlog: true });
    await fileAndClaim();
    expect(await server.ticket(key)).toMatchObject({ state: 'backlog', run: null, waiting: null });
    expect(await server.api('GET /tickets/:key/diff', { params: { key } })).toMatchObject({ head: null, files: [] });
    await server.act(key, 'start');
    expect((await runner.claimNext()).ticket.key).toBe(key);
  });

  test('has its diff read by the runner', async () => {
    const { key } = await fileAndClaim();
    runner.script.readDiff = (input) => ({ base: HEAD, head: HEAD, files: [], patch: input.key, truncated: false });
    const read = () => server.api('GET /tickets/:key/diff', { params: { key } });
    expect((await read()).patch).toBe(key);
    await runner.close();
    await server.reaches(key, { state: 'running', waiting: { code: 'runner-offline' } });
    await expect(read()).rejects.toMatchObject({ code: 'runner-offline' });
  });

  test('survives any text', async () => {
    const text = 'a\0b\ud800c';
    const { key, ticket, lease, finish } = await fileAndClaim({
      title: text,
      body: text.repeat(200_000),
      command: text,
    });
    expect(ticket).toMatchObject({ title: 'a\ufffdb\ufffdc', agent: { command: 'a\ufffdb\ufffdc' } });
    expect(ticket.body).toHaveLength(1_000_000);
    await runner.call('appendEvents', { ...lease, from: 0, events: [line(text)] });
    await finish({
      ...outcomes.unchanged,
      answer: text,
      checks: [{ command: text, passed: false, ms: 1, output: text }],
    });
    expect(await server.ticket(key)).toMatchObject({ state: 'needs_input', answer: 'a\ufffdb\ufffdc' });
    expect((await server.transcript(key)).items[0].event.text).toBe(text);
  });

  test('is listed newest first, in pages', async () => {
    const keys = [await file({ backlog: true }), await file({ backlog: true }), await file({ backlog: true })];
    const list = (cursor) =>
      server.api('GET /tickets', { query: { state: 'backlog', project: 'shop', limit: 2, cursor } });
    const first = await list();
    const second = await list(first.nextCursor);
    expect([...first.items, ...second.items].map(({ key }) => key)).toEqual(keys.toReversed());
    expect(second.nextCursor).toBeNull();
  });
});

describe('dispatch', () => {
  test('ten tickets at once each run once, never more than the slots', async () => {
    await reconnect({ slots: 4 });
    const keys = await Promise.all(Array.from({ length: 10 }, () => file()));
    const live = [];
    const started = [];
    while (started.length < 10) {
      if (live.length === 4) await live.shift().finish(outcomes.unchanged);
      const run = await runner.claimNext();
      expect([1, 2, 3, 4].filter((slot) => !live.some((other) => other.slot === slot))).toContain(run.slot);
      live.push(run);
      started.push(run.ticket.key);
    }
    expect(new Set(started)).toEqual(new Set(keys));
    expect(new Set(keys).size).toBe(10);
  });

  test('waiting tickets say why, and start by priority and then age', async () => {
    await runner.close();
    await expect.poll(() => server.api('GET /runners')).toMatchObject([{ online: false }]);
    const [low, old, young, urgent] = [
      await file({ priority: 'low' }),
      await file(),
      await file(),
      await file({ priority: 'urgent' }),
    ];
    expect((await server.ticket(low)).waiting.code).toBe('runner-offline');

    const missing = {
      name: 'sandbox',
      status: 'missing',
      essential: true,
      detail: 'No bwrap.',
      nextStep: 'Install it.',
    };
    await reconnect({ slots: 1, diagnoses: [missing] });
    expect(await server.ticket(urgent)).toMatchObject({
      run: null,
      waiting: { code: 'runner-not-ready', nextStep: 'Install it.' },
    });

    await runner.call('heartbeat', { leases: [], diagnoses: [] });
    for (const key of [urgent, old, young]) {
      const run = await runner.claim(key);
      expect((await server.ticket(low)).waiting.code).toBe('slots-busy');
      await run.finish(outcomes.unchanged);
    }
  });
});

describe('leases', () => {
  test('a lost attempt is replaced, and its reports are fenced', async () => {
    const { key, lease, slot } = await fileAndClaim();
    await reconnect();
    const again = await runner.claimNext();
    expect(again).toMatchObject({ slot, lease: { runId: lease.runId, attempt: 2 } });

    expect(await runner.call('claimRun', lease)).toBeNull();
    expect(await runner.call('heartbeat', { leases: [lease, again.lease] })).toEqual(['lost', 'held']);
    await runner.call('updateRun', { ...lease, pushedHead: HEAD });
    await runner.call('finishRun', { ...lease, outcome: outcomes.pushed() });
    expect(await server.ticket(key)).toMatchObject({ state: 'running', head: null });
    expect(await runner.call('appendEvents', { ...lease, from: 0, events: [line('late')] })).toEqual({ stored: 1 });
  });

  test('a held lease outlives the connection, and a newer connection replaces the older', async () => {
    const { key, lease } = await fileAndClaim();
    const older = runner;
    runner = await connectRunner(server, { leases: [lease] });
    await older.closed;
    expect(await server.ticket(key)).toMatchObject({ waiting: null, run: { attempt: 1 } });
    await runner.call('finishRun', { ...lease, outcome: outcomes.pushed() });
    expect((await server.ticket(key)).state).toBe('in_review');
  });

  test('a job that was taken but never claimed comes again at once', async () => {
    const key = await file();
    await runner.takeJob();
    await reconnect();
    expect((await runner.claimNext()).ticket.key).toBe(key);
  });

  test('a connection that answers no ping is dropped', async () => {
    await runner.close();
    await expect.poll(() => server.api('GET /runners')).toMatchObject([{ online: false }]);
    vi.useFakeTimers({ toFake: ['setInterval'] });
    onTestFinished(() => void vi.useRealTimers());
    const socket = await openSocket(server.url, server.localRunnerToken);
    vi.advanceTimersByTime(HEARTBEAT_MS);
    await once(socket, 'ping');
    vi.advanceTimersByTime(4 * HEARTBEAT_MS);
    expect((await once(socket, 'close'))[0]).toBe(1006);
  });

  test('five lost attempts fail the ticket', async () => {
    const key = await file();
    for (let attempt = 1; attempt <= 5; attempt++) {
      expect((await runner.claimNext()).lease.attempt).toBe(attempt);
      await reconnect();
    }
    expect(await server.ticket(key)).toMatchObject({ state: 'failed', error: { code: 'runner-lost' } });
  });

  test('a cancelled run keeps its slot, and its retry waits, until it has ended', async () => {
    const { key, lease, finish } = await fileAndClaim();
    expect(await server.act(key, 'cancel')).toMatchObject({ state: 'cancelled', run: { state: 'running' } });
    await expect.poll(() => runner.received('cancelRun')).toContainEqual(lease);
    expect(await runner.call('heartbeat', { leases: [lease] })).toEqual(['cancelled']);
    expect(await server.act(key, 'retry')).toMatchObject({ state: 'queued', waiting: { code: 'stopping' } });
    await runner.call('claimRun', lease);
    expect(await server.ticket(key)).toMatchObject({ state: 'queued', run: { id: lease.runId } });

    await finish(outcomes.cancelled);
    expect(await runner.claimNext()).toMatchObject({ reason: 'retry', ticket: { key } });
  });

  test('a cancel before the claim ends the run, and one that the runner lost ends at hello', async () => {
    const unclaimed = await file();
    const { lease } = await runner.takeJob();
    expect(await server.act(unclaimed, 'cancel')).toMatchObject({ run: { state: 'ended' } });
    expect(await runner.call('claimRun', lease)).toBeNull();

    const { key } = await fileAndClaim();
    await server.act(key, 'cancel');
    await reconnect();
    expect(await server.ticket(key)).toMatchObject({ state: 'cancelled', run: { state: 'ended', attempt: 1 } });
  });
});

describe('replies and approvals', () => {
  test('a reply steers the live run, or else starts the next', async () => {
    const { key, lease, finish } = await fileAndClaim();
    await server.act(key, 'reply', { text: 'Heard' });
    runner.script.steerRun = () => ({ delivered: false });
    await server.act(key, 'reply', { text: 'Missed' });
    expect(runner.received('steerRun')[0]).toEqual({ ...lease, text: 'Heard' });
    await finish(outcomes.pushed());

    const next = await runner.claimNext();
    expect(next).toMatchObject({ reason: 'reply', ticket: { key, reviewedHead: HEAD } });
    expect(next.messages).toMatchObject([
      { text: 'Heard', fresh: false },
      { text: 'Missed', fresh: true },
    ]);
    await next.finish(outcomes.failed());
    expect(await server.ticket(key)).toMatchObject({ state: 'failed', error: { code: 'agent-failed' } });

    expect(await server.act(key, 'retry')).toMatchObject({ error: null });
    expect((await runner.claimNext()).messages[1].fresh).toBe(true);
    expect((await server.transcript(key)).items).toMatchObject([
      { position: 0, runId: null, event: { role: 'person', text: 'Heard' } },
      { position: 1 },
    ]);
  });

  test('an approval names present findings, and a waived secret needs a reason', async () => {
    const { key, finish } = await fileAndClaim();
    const checks = [{ command: 'npm test', passed: true, ms: 1, output: '' }];
    const findings = [{ kind: 'secret', fingerprint: 'f1', path: '.env', detail: 'A key' }];
    await finish({ ...outcomes.needsApproval(findings), checks });
    const approve = (body) => server.act(key, 'approve', body);
    await expect(approve({ fingerprints: ['f1', 'f2'], reason: 'Ok' })).rejects.toMatchObject({
      code: 'unknown-finding',
    });
    await expect(approve({ fingerprints: ['f1'] })).rejects.toThrow('needs a reason');
    expect(await server.ticket(key)).toMatchObject({
      state: 'needs_input',
      findings,
      waiting: { code: 'needs-approval' },
    });

    await approve({ fingerprints: ['f1'], reason: 'A test key' });
    const run = await runner.claimNext();
    expect(run).toMatchObject({ reason: 'retry', publishOnly: true, ticket: { approved: ['f1'] } });
    await run.finish({ ...outcomes.pushed(), answer: null });
    expect(await server.ticket(key)).toMatchObject({
      state: 'in_review',
      answer: 'Done.',
      findings: [],
      run: { checks },
    });
    expect((await server.history(key)).changes).toContainEqual(
      expect.objectContaining({ actor: 'admin', note: 'Approved secret .env. Reason: A test key' }),
    );
  });
});

describe('transcripts', () => {
  test('repeated and overlapping batches are stored once, and read at any offset', async () => {
    const { key, lease } = await fileAndClaim();
    const append = (from, count) =>
      runner.call('appendEvents', {
        ...lease,
        from,
        events: Array.from({ length: count }, (_, i) => line(`${from + i}`)),
      });
    expect(await append(0, 3)).toEqual({ stored: 3 });
    expect(await append(0, 3)).toEqual({ stored: 3 });
    expect(await append(5, 1)).toEqual({ stored: 3 });
    expect(await append(2, 99_998)).toEqual({ stored: 100_000 });

    for (const [from, limit, length] of [
      [0, 5, 5],
      [51_234, 5000, 5000],
      [99_999, 9, 1],
      [100_000, 9, 0],
      [2 ** 40, 9, 0],
      [7, 0, 0],
    ]) {
      const { items, total } = await server.transcript(key, { from, limit });
      expect(total).toBe(100_000);
      expect(items.map(({ position, event }) => [position, event.text])).toEqual(
        Array.from({ length }, (_, i) => [from + i, `${from + i}`]),
      );
    }
  });

  test('a page of large entries is cut short', async () => {
    const { key, lease } = await fileAndClaim();
    await runner.call('appendEvents', { ...lease, from: 0, events: Array(100).fill(line('x'.repeat(65_000))) });
    const { items } = await server.transcript(key);
    expect(items.length).toBeGreaterThan(20);
    expect(items.length).toBeLessThan(40);
  });

  test('live updates say what to read again', async () => {
    const response = await fetch(`${server.url}/api/v1/live`, {
      headers: { authorization: `Bearer ${server.adminToken}` },
    });
    expect(response.headers.get('content-type')).toBe('text/event-stream');
    const { key, lease } = await fileAndClaim();
    await runner.call('appendEvents', { ...lease, from: 0, events: [line('a'), line('b')] });

    let text = '';
    for await (const chunk of response.body.pipeThrough(new TextDecoderStream())) {
      text += chunk;
      if (text.includes('"transcript"') && text.endsWith('\n\n')) break;
    }
    const updates = text
      .trim()
      .split('\n\n')
      .map((event) => JSON.parse(event.slice('data: '.length)));
    expect(updates[0]).toEqual({ type: 'ready' });
    expect(updates).toContainEqual({ type: 'ticket', key });
    expect(updates).toContainEqual({ type: 'transcript', key, total: 2 });
  });
});
