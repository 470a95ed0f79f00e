import { SlipwayError } from '@slipway/contract/errors';
import type { Handlers } from '@slipway/contract/rpc';
import type { ServerOperations } from '@slipway/contract/runner-protocol';
import type { Context } from '../context.ts';
import { isDatabaseOutage, rideOutOutage } from './outage.ts';

type Operations = Omit<Handlers<ServerOperations>, 'hello'>;

/** Logs and counts what a runner reports, and makes it repeat a call that met an outage. Never logs a payload. */
export function observeRunner({ log, metrics, background }: Context, runner: string, plain: Operations): Operations {
  const observed: Operations = {
    ...plain,
    async claimRun(lease) {
      const assignment = await plain.claimRun(lease);
      if (!assignment) return null;
      const { runId: run, attempt } = lease;
      const { key: ticket } = assignment.ticket;
      log.info({ ticket, run, attempt, runner, slot: assignment.slot }, 'A run has started');
      if (metrics && attempt === 1) background.start('count a wait', () => metrics.countClaim(ticket, Date.now()));
      return assignment;
    },
    async updateRun(report) {
      await plain.updateRun(report);
      if (report.start) metrics?.countStart(report.start);
    },
    async finishRun(report) {
      await plain.finishRun(report);
      metrics?.countOutcome(report.outcome.kind);
    },
    async reportSweep(report) {
      await plain.reportSweep(report);
      metrics?.countSweep(report);
    },
  };

  const guarded = Object.entries(observed).map(([name, operation]) => [
    name,
    async (input: { runId?: string } | undefined) => {
      try {
        return await operation(input as never);
      } catch (error) {
        const isExpected = error instanceof SlipwayError || isDatabaseOutage(error);
        if (!isExpected) log.warn({ err: error, run: input?.runId, runner }, `A runner's call of ${name} failed`);
        return rideOutOutage(error);
      }
    },
  ]);
  return Object.fromEntries(guarded) as Operations;
}
