import { ticketStateSchema } from '@slipway/contract/api/tickets';
import type { SweepReport } from '@slipway/contract/retention';
import type { StartReport } from '@slipway/contract/work';
import { collectDefaultMetrics, Counter, exponentialBuckets, Gauge, Histogram, Registry } from 'prom-client';
import type { Context } from '../context.ts';

export type Metrics = ReturnType<typeof createMetrics>;

/** Gauges are the whole installation's, and the same on every server. The rest count what this server has seen. */
export function createMetrics({ db, fleet, cluster }: Pick<Context, 'db' | 'fleet' | 'cluster'>) {
  const registry = new Registry();
  collectDefaultMetrics({ register: registry });
  const named = (name: string, help: string, ...labelNames: string[]) => ({
    name: `slipway_${name}`,
    help,
    labelNames,
    registers: [registry],
  });
  const tickets = new Gauge(named('tickets', 'Tickets by state.', 'state'));
  const slots = new Gauge(named('slots', 'Slots of the runners that are online.', 'state'));
  const runners = new Gauge(named('runners_online', 'Runners that are connected to any server.'));
  const connections = new Gauge(named('runner_connections', 'Runners that are connected to this server.'));
  const leader = new Gauge(named('leader', '1 on the server that dispatches and does the periodic work.'));
  const buckets = exponentialBuckets(0.01, 3, 14);
  const waits = new Histogram({ ...named('queue_wait_seconds', 'From queued to claimed by a runner.'), buckets });
  const starts = new Histogram({ ...named('start_seconds', 'From claimed to the agent.', 'worktree'), buckets });
  const layers = new Counter(named('layer_attachments_total', 'Starts with a layer. copy is the fallback.', 'method'));
  const runs = new Counter(named('runs_finished_total', 'Outcomes that runners have reported.', 'outcome'));
  const sweeps = new Counter(named('sweeps_total', 'Sweeps, without dry runs.', 'trigger'));
  const swept = new Counter(named('swept_worktrees_total', 'Worktrees that sweeps have removed.'));
  const freed = new Counter(named('swept_bytes_total', 'Bytes that sweeps have freed.'));
  // A rate needs the series to exist before its first event.
  for (const method of ['reflink', 'overlay', 'copy']) layers.inc({ method }, 0);

  async function readGauges(): Promise<void> {
    const counts = await db.ticket.groupBy({ by: ['state'], _count: true });
    for (const state of ticketStateSchema.options) {
      tickets.set({ state }, counts.find((count) => count.state === state)?._count ?? 0);
    }
    const online = fleet.all();
    const busy = await db.run.count({
      where: { liveSlot: { not: null }, runnerId: { in: online.map(({ id }) => id) } },
    });
    slots.set({ state: 'busy' }, busy);
    slots.set({ state: 'free' }, Math.max(0, online.reduce((sum, runner) => sum + runner.slots, 0) - busy));
    runners.set(online.length);
    connections.set(fleet.own().length);
    leader.set(Number(cluster.leads));
  }

  return {
    contentType: registry.contentType,
    render: () => readGauges().then(() => registry.metrics()),
    async countClaim(key: string, claimedAt: number): Promise<void> {
      const queued = await db.stateChange.findFirst({
        where: { ticket: { key }, to: 'queued' },
        orderBy: { id: 'desc' },
      });
      if (queued) waits.observe(Math.max(0, claimedAt - queued.at.getTime()) / 1000);
    },
    countStart({ worktree, method, steps }: StartReport): void {
      starts.observe({ worktree }, steps.reduce((sum, { ms }) => sum + ms, 0) / 1000);
      if (method) layers.inc({ method });
    },
    countOutcome: (outcome: string): void => runs.inc({ outcome }),
    countSweep({ dryRun, trigger, removed, bytesFreed }: SweepReport): void {
      if (dryRun) return;
      sweeps.inc({ trigger });
      swept.inc(removed.length);
      freed.inc(Math.max(0, bytesFreed));
    },
  };
}
