import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createClient } from '@slipway/contract/client';
import { createPeer } from '@slipway/contract/rpc';
import {
  PROTOCOL_VERSION,
  RUNNER_SOCKET_PATH,
  runnerOperations,
  serverOperations,
} from '@slipway/contract/runner-protocol';
import { once as memoize } from '@slipway/system/tasks';
import { temporaryFolder } from '@slipway/testkit/repositories';
import { startServices } from '@slipway/testkit/services';
import { pino } from 'pino';
import { expect } from 'vitest';
import { WebSocket } from 'ws';
import { openConfiguredStore } from '../src/operations/open-store.ts';
import { startServer } from '../src/server.ts';

export const HEAD = 'a'.repeat(40);
const base = { costUsd: 0, answer: 'Done.', checks: [] };
export const outcomes = {
  pushed: (head = HEAD) => ({ ...base, kind: 'pushed', head, commits: ['Fix it'], files: [] }),
  unchanged: { ...base, kind: 'unchanged' },
  cancelled: { ...base, kind: 'cancelled' },
  needsApproval: (findings) => ({ ...base, kind: 'needs-approval', findings }),
  failed: (findings = []) => ({
    ...base,
    kind: 'failed',
    findings,
    error: { code: 'agent-failed', message: 'It broke.', nextStep: 'Retry.' },
  }),
};

export const line = (text) => ({ at: 1, event: { type: 'output', source: 'agent', text } });

/** A client for a server, with short forms of what most tests do. */
export function clientOf({ url, adminToken }) {
  const api = createClient({ url, token: adminToken });
  const ticket = (key) => api('GET /tickets/:key', { params: { key } });
  async function reaches(key, expected) {
    await expect.poll(() => ticket(key)).toMatchObject(expected);
    return ticket(key);
  }
  return {
    api,
    ticket,
    reaches,
    waits: (key, code, state = 'queued') => reaches(key, { state, waiting: { code } }),
    configure: (name, settings) => api('PATCH /projects/:name', { params: { name }, body: { settings } }),
    file: async (project, fields = {}) =>
      (await api('POST /tickets', { body: { project, title: 'Fix the cart', ...fields } })).key,
    act: (key, action, body) => api(`POST /tickets/:key/${action}`, { params: { key }, body }),
    history: (key) => api('GET /tickets/:key/history', { params: { key } }),
    transcript: (key, query = {}) => api('GET /tickets/:key/transcript', { params: { key }, query }),
  };
}

/** PostgreSQL and Redis, shared by a test file. They end with its process. */
export const testServices = memoize(startServices);
const databases = new Map();

/** In the `postgres` project of vitest.config.ts, each home has a database of its own on real PostgreSQL. */
export async function storeEnv(home) {
  if (process.env.SLIPWAY_TEST_STORE !== 'postgres') return {};
  const { postgres, redis } = await testServices();
  if (!databases.has(home)) databases.set(home, await postgres.createDatabase());
  return { DATABASE_URL: databases.get(home), REDIS_URL: redis.url };
}

/** Opens the store of a home. With the embedded one, its server must have been closed. */
export async function withStore(home, work, env) {
  const store = await openConfiguredStore(
    home,
    env ?? (await storeEnv(home)),
    pino({ enabled: false }),
    async () => {},
  );
  return work(store).finally(() => store.close());
}

/** `warnings` gathers what the server logs, so that a test can tell that nothing failed in the background. */
export async function startTestServer(options = {}) {
  const home = options.home ?? (await temporaryFolder());
  const warnings = [];
  const logger = pino({ level: 'warn' }, { write: (line) => void warnings.push(line) });
  const store = options.env?.DATABASE_URL ? {} : await storeEnv(home);
  // Not a copy, since a test may change its variables later.
  const env = new Proxy(options.env ?? {}, { get: (own, name) => own[name] ?? store[name] });
  const server = await startServer({ host: '127.0.0.1', port: 0, logger, ...options, env, home });
  return { ...server, ...clientOf(server), home, warnings };
}

export async function openSocket(url, token) {
  const socket = new WebSocket(url.replace('http', 'ws') + RUNNER_SOCKET_PATH, {
    headers: { authorization: `Bearer ${token}` },
  });
  await once(socket, 'open');
  return socket.on('error', () => {});
}

/** A scripted runner on the real socket. `received` lists the server's calls, and `script` can be changed later. */
export async function connectRunner({ url, localRunnerToken }, { script: own = {}, ...hello } = {}) {
  const socket = await openSocket(url, localRunnerToken);
  const received = [];
  const script = {
    locateRemote: ({ source }) => ({ remote: source }),
    inspectRemote: ({ source, target }) => ({ remote: source, checkout: null, target: target ?? 'main' }),
    steerRun: () => ({ delivered: true }),
    findMerged: () => [],
    forecast: () => [],
    readTouched: () => [],
    inspectCampaign: () => null,
    ...own,
  };
  const handlers = Object.fromEntries(
    Object.keys(runnerOperations).map((name) => [
      name,
      (input) => {
        received.push({ name, input });
        return script[name]?.(input);
      },
    ]),
  );
  const peer = createPeer({
    local: runnerOperations,
    remote: serverOperations,
    handlers,
    send: (text) => socket.send(text),
  });
  socket.on('message', (data: Buffer) => peer.receive(data.toString()));
  const closed = new Promise((resolve) => socket.on('close', resolve)).then(() => peer.close());
  const { call } = peer;
  const greeting = { protocol: PROTOCOL_VERSION, version: '1', platform: 'test', slots: 2, diagnoses: [], leases: [] };
  await call('hello', { ...greeting, ...hello });

  async function takeJob() {
    const token = randomUUID();
    for (;;) {
      const [job, jobId] = await call('moveToActive', { token });
      if (job) return { lease: JSON.parse(job.data), jobId, token };
      await call('waitForJob', { seconds: 10 });
    }
  }

  /** Takes jobs until one can be claimed. */
  async function claimNext() {
    for (;;) {
      const { lease, jobId, token } = await takeJob();
      const assignment = await call('claimRun', lease);
      const complete = () => call('moveToCompleted', { jobId, token });
      const finish = (outcome) => call('finishRun', { ...lease, outcome }).then(complete);
      if (assignment) return { ...assignment, lease, finish };
      await complete();
    }
  }

  return {
    call,
    script,
    closed,
    takeJob,
    received: (name) => received.filter((one) => one.name === name).map(({ input }) => input),
    claimNext,
    /** The next run must be this ticket's. */
    async claim(key) {
      const run = await claimNext();
      expect(run.ticket.key).toBe(key);
      return run;
    },
    close() {
      socket.terminate();
      return closed;
    },
  };
}
