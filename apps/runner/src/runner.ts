import { mkdir, realpath } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { hasCode, messageOf, SlipwayError } from '@slipway/contract/errors';
import { HEARTBEAT_MS, PROTOCOL_VERSION } from '@slipway/contract/runner-protocol';
import { openMachine, runnerFolder } from '@slipway/project/machine';
import { tryLockFolder } from '@slipway/system/lock';
import { VERSION } from '@slipway/system/version';
import { pino, type Logger } from 'pino';
import { Link, type LinkOptions } from './connection/link.ts';
import { readOffer, refuseUnlessOffered, withinOffer } from './connection/offer.ts';
import { startQueueWorker } from './connection/queue-worker.ts';
import { rediagnoseAgents } from './diagnose-agents.ts';
import { diagnoseMachine } from './diagnose.ts';
import { createHandlers } from './handlers.ts';
import { Projects } from './projects/projects.ts';
import { PushTokens } from './projects/push-tokens.ts';
import { retentionHandlers } from './retention/handlers.ts';
import { Sweeper } from './retention/sweeper.ts';
import { Runs } from './runs/runs.ts';
import { startShellServer } from './shell/shell-server.ts';

/** The last runner on this home may still be ending its sandboxes. */
const LOCK_WAIT_MS = 10_000;
/** What the last process left is sent before new work, so that transcripts stay in order; but not at any price. */
const RECOVERY_WAIT_MS = 5000;

export interface RunnerOptions extends Pick<LinkOptions, 'onTrouble'> {
  home: string;
  url: string;
  token: string;
  slots: number;
  logger?: Logger;
}

export interface Runner {
  /** Ends all sandboxes. Their tickets go on at the next start. */
  close(): Promise<void>;
}

async function lockHome(home: string): Promise<() => void> {
  for (const deadline = Date.now() + LOCK_WAIT_MS; Date.now() < deadline; await sleep(100)) {
    const unlock = tryLockFolder(runnerFolder(home));
    if (unlock) return unlock;
  }
  throw new SlipwayError({
    code: 'home-in-use',
    message: `Another runner is using ${home}.`,
    nextStep: 'Stop it, or give this one another SLIPWAY_HOME.',
  });
}

/** Resolves once the server has taken the runner's hello. */
export async function startRunner({
  url,
  token,
  slots,
  onTrouble,
  logger = pino({ enabled: false }),
  ...options
}: RunnerOptions): Promise<Runner> {
  await mkdir(options.home, { recursive: true, mode: 0o700 });
  const home = await realpath(options.home);
  const undo: Array<() => unknown> = [await lockHome(home)];
  const close = async (): Promise<void> => {
    for (const step of undo.splice(0).reverse()) await step();
  };
  const warn = (text: string) => (error: unknown) => {
    if (!hasCode(error, 'disconnected')) logger.warn({ cause: messageOf(error) }, text);
  };

  try {
    const machine = await openMachine(home, path.join(runnerFolder(home), 'sandbox'));
    let diagnoses = await diagnoseMachine(machine);
    const closing = new AbortController();
    const link = new Link({ url, token, logger, onTrouble, stopping: closing.signal });
    const projects = new Projects(machine, slots, logger);
    projects.pushTokens = new PushTokens((folder) => link.call('issuePushToken', { folder }));
    let offer = await readOffer(machine.owner, diagnoses, projects);
    let welcome = { ownerId: null as string | null, heartbeatMs: HEARTBEAT_MS };
    const runs = new Runs(
      { machine, projects, link, runnerToken: token, logger },
      { slots, check: (assignment) => refuseUnlessOffered(offer, welcome.ownerId, assignment) },
    );
    const retention = { machine, projects, link, runnerToken: token, logger, signal: closing.signal };
    const sweeper = new Sweeper(retention, () => beatNow());
    undo.push(
      () => sweeper.close(),
      () => link.close(),
      () => projects.close(),
      () => runs.close(),
      () => closing.abort(),
    );

    const refreshProjects = (): void => {
      const list = link.callOnce('listProjects', undefined).then((all) => all.map((one) => withinOffer(offer, one)));
      projects.update(list).catch(warn('Could not list the projects'));
    };
    const beat = async (): Promise<void> => {
      // So that installing what was missing takes effect with no restart.
      const isStuck = diagnoses.some(({ essential, status }) => essential && status === 'missing');
      if (isStuck) diagnoses = await diagnoseMachine(machine);
      else diagnoses = await rediagnoseAgents(diagnoses);
      offer = await readOffer(machine.owner, diagnoses, projects);
      const { leases } = runs;
      const states = await link.callOnce('heartbeat', {
        leases,
        offer,
        diagnoses: [...diagnoses, ...sweeper.diagnoses],
      });
      for (const [index, lease] of leases.entries()) {
        if (states[index] === 'cancelled') runs.cancel(lease);
        // The ticket has gone on without it, so more work here would only cost money and a slot.
        if (states[index] === 'lost') runs.letGo(lease);
      }
    };
    const beatNow = (): void => void beat().catch(warn('A heartbeat failed'));
    link.onConnected(refreshProjects);
    link.onConnected(beatNow);
    link.onConnected(() => sweeper.inBackground(() => sweeper.checkDisk()));

    const { delivered } = await runs.recover();
    const handlers = { ...createHandlers(projects, runs, refreshProjects), ...retentionHandlers(retention, sweeper) };
    await link.open(handlers, async (call) => {
      welcome = await call('hello', {
        protocol: PROTOCOL_VERSION,
        version: VERSION,
        platform: `${process.platform}-${process.arch}`,
        slots,
        diagnoses: [...diagnoses, ...sweeper.diagnoses],
        offer,
        leases: runs.leases,
      });
    });
    const heartbeat = setInterval(beatNow, welcome.heartbeatMs);
    undo.push(() => clearInterval(heartbeat));
    await Promise.race([delivered, sleep(RECOVERY_WAIT_MS, undefined, { ref: false })]);

    const shells = await startShellServer(machine, projects);
    const worker = startQueueWorker(link, slots, logger, (lease) => runs.take(lease));
    undo.push(
      () => shells.close(),
      () => void worker.close().catch(() => {}),
    );
    return { close };
  } catch (error) {
    await close();
    throw error;
  }
}
