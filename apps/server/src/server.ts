import type { Store } from '@slipway/store/services';
import type { FastifyBaseLogger } from 'fastify';
import { pino } from 'pino';
import { signInLocalAdmin } from './auth/local-admin.ts';
import { ADMIN, keepOnlyToken } from './auth/tokens.ts';
import { openVault } from './auth/vault.ts';
import { Background } from './background.ts';
import { startCampaigns } from './campaigns/follow.ts';
import { startForecasts } from './collisions/forecast.ts';
import type { Context, Signals } from './context.ts';
import { startPassingOnNews } from './dependencies/news.ts';
import { startDispatcher } from './dispatch/dispatcher.ts';
import { RunQueues } from './dispatch/queues.ts';
import { warmUp } from './dispatch/warm-up.ts';
import { checkCanListen, listen, readSite } from './http/address.ts';
import { buildApp } from './http/app.ts';
import { readRequestRate } from './http/rate-limit.ts';
import { startTrackers } from './intake/worker.ts';
import { trackerFeedReader } from './intake/write-back.ts';
import { Cluster } from './live/cluster.ts';
import { LeaderSignals } from './live/signals.ts';
import { LiveUpdates } from './live/updates.ts';
import { startOutbox } from './notifications/outbox.ts';
import { readNetwork } from './notifications/network.ts';
import { readHistoryMs, startExpiry } from './operations/expire.ts';
import { Health } from './operations/health.ts';
import { openKey } from './operations/key.ts';
import { lead } from './operations/lead.ts';
import { withSafeErrors } from './operations/log.ts';
import { openMetrics } from './operations/metrics-route.ts';
import { openConfiguredStore } from './operations/open-store.ts';
import { CodeHosts } from './projects/code-hosts.ts';
import { startPullPoller } from './pulls/poller.ts';
import { startPullSteps } from './pulls/pull-steps.ts';
import { Fleet } from './runners/fleet.ts';
import { readGraceMs, watchForOutages } from './runners/outages.ts';
import { followRoster, Roster } from './runners/roster.ts';
import { startTicketFeed } from './tickets/feed.ts';

export interface ServerOptions {
  /** State goes under `home/server`. */
  home: string;
  host: string;
  /** 0 picks a free port. */
  port: number;
  /** The built dashboard. */
  webRoot?: string;
  /** A pino logger. Without one, nothing is logged. */
  logger?: FastifyBaseLogger;
  env?: NodeJS.ProcessEnv;
  /** How often pull requests are read again. */
  pollMs?: number;
}

export interface RunningServer {
  url: string;
  adminToken: string;
  localRunnerToken: string;
  close(): Promise<void>;
}

const LOCAL_RUNNER = 'local';

/** Fails with the code `home-in-use` or `port-in-use` before it has made a database. */
export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const { home, host, port, webRoot, logger = pino({ enabled: false }), env = process.env } = options;
  const log = withSafeErrors(logger);
  const site = readSite(host, env);
  const store = await openConfiguredStore(home, env, log, () => checkCanListen(host, port));

  const closers: (() => Promise<unknown>)[] = [() => store.close()];
  let closing: Promise<void> | undefined;
  const closeInReverse = async (): Promise<void> => {
    for (const closer of closers.toReversed()) await closer();
  };
  const close = (): Promise<void> => (closing ??= closeInReverse());

  try {
    const context = await createContext(store, home, log, env);
    const { db, vault, background } = context;
    closers.push(
      () => context.queues.close(),
      () => background.close(),
    );
    const [adminToken, localRunnerToken] = [vault.deriveToken('admin'), vault.deriveToken('local runner')];
    await signInLocalAdmin(db, adminToken);
    await keepOnlyToken(db, localRunnerToken, { kind: 'runner', subject: context.localRunnerId });
    await db.runner.updateMany({ where: { id: context.localRunnerId }, data: { ownerId: ADMIN } });
    await followRoster(context);

    const app = await buildApp(context, { ...site, webRoot });
    closers.push(
      () => app.close(),
      () => context.health.drain(),
    );
    startDispatcher(context);
    watchForOutages(context);
    startPullSteps(context);
    startCampaigns(context, options.pollMs ?? 30_000);
    startPassingOnNews(context);
    startForecasts(context);
    startTrackers(context, site.publicUrl);
    startTicketFeed(context, [trackerFeedReader(context), startOutbox(context, site.publicUrl)]);
    background.start('warm up the database', () => warmUp(context));
    startPullPoller(context, options.pollMs);
    startExpiry(context);
    closers.push(await lead(context, store));
    return { url: await listen(app, host, port), adminToken, localRunnerToken, close };
  } catch (error) {
    await close();
    throw error;
  }
}

async function createContext(
  store: Store,
  home: string,
  log: FastifyBaseLogger,
  env: NodeJS.ProcessEnv,
): Promise<Context> {
  const { db } = store;
  const vault = openVault(await openKey(store, home, env));
  // Servers may start at the same moment, and an upsert would race.
  await db.runner.createMany({ data: { name: LOCAL_RUNNER }, skipDuplicates: true });
  const local = await db.runner.findUniqueOrThrow({ where: { name: LOCAL_RUNNER } });
  const background = new Background(log);
  const cluster = new Cluster();
  const signals = new LeaderSignals<Signals>(cluster);
  const live = new LiveUpdates(background, cluster);
  const fleet = new Fleet(cluster, background, () => {
    signals.emit('dispatch');
    live.publish({ type: 'runners' });
  });
  return {
    db,
    log,
    vault,
    background,
    cluster,
    signals,
    live,
    fleet,
    roster: new Roster(db),
    graceMs: readGraceMs(env),
    historyMs: readHistoryMs(env),
    requestRate: readRequestRate(env),
    store,
    home,
    health: new Health(store),
    metrics: await openMetrics({ db, fleet, cluster }, env),
    queues: new RunQueues(store, log),
    codeHosts: new CodeHosts(vault, env),
    network: readNetwork(env),
    localRunnerId: local.id,
  };
}
