import { API_PREFIX } from '@slipway/contract/client';
import { createPeer, disconnected, type Handlers } from '@slipway/contract/rpc';
import {
  RUNNER_SOCKET_PATH,
  runnerOperations,
  serverOperations,
  type ServerOperations,
} from '@slipway/contract/runner-protocol';
import type { FastifyInstance } from 'fastify';
import { isDeepStrictEqual } from 'node:util';
import type { WebSocket } from 'ws';
import { checkpointOperations } from '../checkpoints/operations.ts';
import type { Context } from '../context.ts';
import { observeRunner } from '../operations/observe.ts';
import { issuePushToken, listProjectAccess } from '../projects/access.ts';
import { claimRun } from '../runs/claim.ts';
import { reportPlan } from '../runs/dossier.ts';
import { reportUsage } from '../usage/report.ts';
import { finishRun } from '../runs/finish.ts';
import { readLeases, recoverLeases, updateRun } from '../runs/leases.ts';
import { DRAINED, releaseRun } from '../runs/move.ts';
import { saveScreenshots } from '../runs/screenshots.ts';
import { ENDED_STATES } from '../tickets/transitions.ts';
import { appendEvents } from '../transcripts/append.ts';
import { retentionOperations } from '../worktrees/reports.ts';
import type { OnlineRunner } from './fleet.ts';
import { heartbeatMsOf } from './outages.ts';
import { checkProtocol, RunnerReports } from './reports.ts';

type Operations = Handlers<ServerOperations>;
type Hello = Parameters<Operations['hello']>[0];
type Welcome = Awaited<ReturnType<Operations['hello']>>;

const MISSED_PINGS_ALLOWED = 3;

export function registerRunnerSocket(api: FastifyInstance, context: Context): void {
  api.get(
    RUNNER_SOCKET_PATH.slice(API_PREFIX.length),
    { websocket: true, config: { access: 'runner' }, schema: { hide: true } },
    (socket, request) => serveRunner(context, socket, request.runnerId),
  );
}

/** The token has picked the runner, and every operation is bound to it. */
function serveRunner(context: Context, socket: WebSocket, id: string): void {
  const { db, fleet, live, signals, log } = context;
  const queue = context.queues.lend(id);
  const reports = new RunnerReports(context, id);
  const heartbeatMs = heartbeatMsOf(context);
  const runner: OnlineRunner = {
    id,
    slots: 0,
    busySlots: 0,
    diagnoses: [],
    call: (operation, input) => peer.call(operation, input),
    disconnect: () => socket.terminate(),
  };

  function announce(): void {
    signals.emit('dispatch');
    live.publish({ type: 'runners' });
  }

  async function greet({ protocol, version, platform, slots, diagnoses, offer, leases }: Hello): Promise<Welcome> {
    checkProtocol(protocol);
    if (fleet.find(id) !== runner) fleet.dropOwn(id);
    await reports.store({ version, platform, slots, diagnoses, offer });
    await recoverLeases(context, runner, leases);
    if (socket.readyState !== socket.OPEN) throw disconnected();
    fleet.add(Object.assign(runner, { slots, diagnoses }));
    announce();
    return { ownerId: context.roster.find(id)?.ownerId ?? null, heartbeatMs };
  }

  async function noteHeartbeat({ diagnoses, offer }: Partial<Hello>): Promise<void> {
    if (!diagnoses || isDeepStrictEqual(diagnoses, runner.diagnoses)) return reports.store({ offer });
    await reports.store({ diagnoses, offer });
    fleet.update(id, { diagnoses });
    announce();
  }

  const operations = observeRunner(context, id, {
    ...queue.operations,
    ...retentionOperations(context, id),
    ...checkpointOperations(context, id),
    async heartbeat({ leases, ...facts }) {
      await noteHeartbeat(facts);
      return readLeases(context, id, leases);
    },
    listProjects: () => listProjectAccess(context, id),
    issuePushToken: ({ folder }) => issuePushToken(context, id, folder),
    hasEnded: async ({ key }) =>
      (await db.ticket.count({ where: { key, runs: { some: { runnerId: id } }, state: { in: [...ENDED_STATES] } } })) >
      0,
    claimRun: (lease) => claimRun(context, id, lease),
    appendEvents: (batch) => appendEvents(context, id, batch),
    updateRun: (report) => updateRun(context, id, report),
    reportPlan: (report) => reportPlan(context, id, report),
    saveScreenshots: (report) => saveScreenshots(context, id, report),
    releaseRun: (lease) =>
      releaseRun(context, id, lease, context.roster.find(id)?.mode === 'draining' ? DRAINED : 'has let go of the run'),
    reportUsage: (report) => reportUsage(context, id, report),
    finishRun: ({ outcome, ...lease }) => finishRun(context, id, lease, outcome),
  });
  const peer = createPeer({
    local: serverOperations,
    remote: runnerOperations,
    handlers: helloFirst(greet, operations),
    send: (text) => socket.send(text),
  });

  dropWhenSilent(socket, heartbeatMs);
  socket.on('message', (data: Buffer) => {
    try {
      peer.receive(data.toString());
    } catch {
      log.warn({ runner: id }, 'Dropped a runner that sent something outside the protocol');
      socket.terminate();
    }
  });
  socket.on('close', () => {
    peer.close();
    fleet.remove(runner);
    live.publish({ type: 'runners' });
    context.background.start("close a runner's queue", () => queue.close());
  });
}

/** Makes every other operation wait until `hello` has settled which leases the runner holds. */
function helloFirst(greet: (hello: Hello) => Promise<Welcome>, operations: Omit<Operations, 'hello'>): Operations {
  let greeting: Promise<Welcome> | undefined;
  const guarded = Object.entries(operations).map(([name, operation]) => [
    name,
    async (input: never) => {
      if (!greeting) throw new Error(`A runner must say hello before it calls ${name}.`);
      await greeting;
      return operation(input);
    },
  ]);
  return { ...(Object.fromEntries(guarded) as typeof operations), hello: (hello) => (greeting = greet(hello)) };
}

/** A sleeping laptop leaves its connection half open. */
function dropWhenSilent(socket: WebSocket, everyMs: number): void {
  let missed = 0;
  const timer = setInterval(() => (missed++ < MISSED_PINGS_ALLOWED ? socket.ping() : socket.terminate()), everyMs);
  for (const sign of ['pong', 'message']) socket.on(sign, () => (missed = 0));
  socket.on('close', () => clearInterval(timer));
}
