import { randomUUID } from 'node:crypto';
import { EventEmitter, on, once } from 'node:events';
import { hasCode } from '@slipway/contract/errors';
import { createPeer, type Handlers, type Peer } from '@slipway/contract/rpc';
import {
  HEARTBEAT_MS,
  leaseSchema,
  PROTOCOL_VERSION,
  RUNNER_SOCKET_PATH,
  runnerOperations,
  serverOperations,
  type Assignment,
  type Lease,
  type Outcome,
  type ServerOperations,
  type RunnerOperations,
} from '@slipway/contract/runner-protocol';
import { WebSocket } from 'ws';
import type { z } from 'zod';

/** A run that has been claimed, and holds its slot until `finish`. */
export interface SimulatedRun {
  lease: Lease;
  assignment: Assignment;
  call: Call;
  /** Reports a start and some output, as a real run would. */
  work(): Promise<void>;
  finish(outcome?: Outcome): Promise<void>;
}

type Call = Peer<ServerOperations>['call'];

interface SimulatedRunnerOptions {
  url: string;
  token: string;
  slots: number;
  greeting?: Partial<z.input<ServerOperations['hello']['input']>>;
  /** The others answer with nothing. */
  handlers?: Partial<Handlers<RunnerOperations>>;
}

const LINES_OF_OUTPUT = 20;
const NO_COLLISIONS = { forecast: () => [], readTouched: () => [], inspectCampaign: () => null };

/** Runs in the order of their claims. `next` waits if there is none. */
export function createRunQueue() {
  const claims = new EventEmitter<{ run: [SimulatedRun] }>();
  const claimed = on(claims, 'run');
  return {
    add: (run: SimulatedRun): void => void claims.emit('run', run),
    next: async (): Promise<SimulatedRun> => ((await claimed.next()).value as [SimulatedRun])[0],
  };
}

/** Speaks the real protocol over a real WebSocket, with heartbeats and job locks. It has no git, sandbox or agent. */
export async function connectSimulatedRunner(
  { url, token, slots, greeting, handlers: own }: SimulatedRunnerOptions,
  onRun: (run: SimulatedRun) => void,
): Promise<{ call: Call; close: () => void }> {
  const socket = new WebSocket(url.replace('http', 'ws') + RUNNER_SOCKET_PATH, {
    headers: { authorization: `Bearer ${token}` },
  });
  const handlers = Object.fromEntries(Object.keys(runnerOperations).map((name) => [name, () => {}]));
  const peer = createPeer({
    local: runnerOperations,
    remote: serverOperations,
    handlers: { ...handlers, ...NO_COLLISIONS, ...own } as unknown as Handlers<RunnerOperations>,
    send: (text) => socket.send(text),
  });
  const { call } = peer;
  socket.on('message', (data: Buffer) => peer.receive(data.toString())).on('close', () => peer.close());
  await once(socket, 'open');
  await call('hello', {
    protocol: PROTOCOL_VERSION,
    version: '',
    platform: 'simulated',
    slots,
    diagnoses: [],
    leases: [],
    ...greeting,
  });

  const held = new Map<string, { lease: Lease; token: string }>();
  let isClosed = false;
  const unlessClosed = (error: unknown): void => {
    if (!isClosed || !hasCode(error, 'disconnected')) throw error;
  };

  async function take(jobId: string, lease: Lease, token: string): Promise<void> {
    held.set(jobId, { lease, token });
    const complete = () => call('moveToCompleted', { jobId, token }).then(() => void held.delete(jobId));
    const assignment = await call('claimRun', lease);
    if (!assignment) return complete();
    onRun({
      lease,
      assignment,
      call,
      async work() {
        await call('updateRun', { ...lease, start: { worktree: 'spare', layer: 'none', method: null, steps: [] } });
        const line = { at: Date.now(), event: { type: 'output', source: 'agent', text: 'x'.repeat(80) } } as const;
        await call('appendEvents', { ...lease, from: 0, events: Array.from({ length: LINES_OF_OUTPUT }, () => line) });
      },
      async finish(outcome = { kind: 'unchanged', costUsd: 0, answer: 'Done.', checks: [] }) {
        await call('finishRun', { ...lease, outcome });
        await complete();
      },
    });
  }

  async function takeJobs(): Promise<void> {
    for (;;) {
      const token = randomUUID();
      const [job, jobId] = (await call('moveToActive', { token })) as [{ data: string } | null, string];
      if (job) take(jobId, leaseSchema.parse(JSON.parse(job.data)), token).catch(unlessClosed);
      else await call('waitForJob', { seconds: 5 });
    }
  }

  let beats = 0;
  async function beat(): Promise<void> {
    const [jobIds, jobs] = [[...held.keys()], [...held.values()]];
    await call('heartbeat', { leases: jobs.map(({ lease }) => lease) });
    if (++beats % 2 > 0 || jobs.length === 0) return;
    await call('extendLocks', { jobIds, tokens: jobs.map((job) => job.token) });
  }

  takeJobs().catch(unlessClosed);
  const timer = setInterval(() => void beat().catch(unlessClosed), HEARTBEAT_MS * (0.9 + Math.random() / 5));
  return {
    call,
    close() {
      isClosed = true;
      clearInterval(timer);
      socket.terminate();
    },
  };
}
