import type { Database } from '@slipway/store/database';
import type { Store } from '@slipway/store/services';
import type { FastifyBaseLogger } from 'fastify';
import type { Vault } from './auth/vault.ts';
import type { Background } from './background.ts';
import type { RunQueues } from './dispatch/queues.ts';
import type { RequestRate } from './http/rate-limit.ts';
import type { Cluster } from './live/cluster.ts';
import type { LeaderSignals } from './live/signals.ts';
import type { LiveUpdates } from './live/updates.ts';
import type { Network } from './notifications/network.ts';
import type { Health } from './operations/health.ts';
import type { GuardedMetrics } from './operations/metrics-route.ts';
import type { CodeHosts } from './projects/code-hosts.ts';
import type { Fleet } from './runners/fleet.ts';
import type { Roster } from './runners/roster.ts';

/** Work that has become possible. The database holds the facts, so a lost signal only delays it. */
export interface Signals {
  dispatch: [];
  /** A subscription to the ticket feed was added or removed. */
  feedReaders: [];
  tracker: [trackerId: string];
  /** Tickets that wait on a topic that starts like this may be free to go. */
  wake: [prefix: string];
  /** A ticket has been made to wait. */
  wait: [];
  /** A ticket has `hasNews`. */
  news: [];
  forecast: [projectId: number];
  campaign: [name: string];
  pullStep: [ticketId: number];
  /** One of the project's pull requests may have changed. */
  pullHint: [projectId: number, cause: 'webhook' | 'view'];
}

/** What every feature is handed. */
export interface Context {
  db: Database;
  log: FastifyBaseLogger;
  vault: Vault;
  background: Background;
  cluster: Cluster;
  signals: LeaderSignals<Signals>;
  live: LiveUpdates;
  fleet: Fleet;
  roster: Roster;
  /** How long a runner may be out of reach before its tickets may move. */
  graceMs: number;
  /** How long ended tickets and the audit log are kept. Infinity by default. */
  historyMs: number;
  requestRate: RequestRate;
  store: Store;
  home: string;
  health: Health;
  metrics: GuardedMetrics | undefined;
  queues: RunQueues;
  codeHosts: CodeHosts;
  /** Where notifications may go, and how. */
  network: Network;
  localRunnerId: string;
}

/** The actor of what no person or runner did. */
export const SLIPWAY = 'slipway';
