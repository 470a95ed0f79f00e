import { isDeepStrictEqual } from 'node:util';
import { UNDO_MS, type TicketStanding } from '@slipway/contract/retention';
import type { retentionServerOperations } from '@slipway/contract/retention-protocol';
import type { Handlers } from '@slipway/contract/rpc';
import type { Context } from '../context.ts';
import type { StoredPull } from '../pulls/record.ts';
import { hasEnded } from '../tickets/transitions.ts';
import { recordDiskUse } from './disk-history.ts';

async function describeTickets({ db }: Context, runnerId: string, keys: string[]): Promise<TicketStanding[]> {
  const tickets = await db.ticket.findMany({
    where: { key: { in: keys }, runs: { some: { runnerId } } },
    select: { key: true, state: true, updatedAt: true, head: true, pullRequest: true, mergedHead: true },
  });
  return tickets.map(({ key, state, updatedAt, head, pullRequest, mergedHead }) => ({
    key,
    head,
    endedAt: hasEnded(state) ? updatedAt.getTime() : null,
    pull: pullRequest ? { number: (pullRequest as StoredPull).number, mergedHead } : null,
  }));
}

/** What a runner says about its disk. Each report is bound to the runner that sent it. */
export function retentionOperations(context: Context, runnerId: string): Handlers<typeof retentionServerOperations> {
  const { db, live } = context;
  return {
    describeTickets: ({ keys }) => describeTickets(context, runnerId, keys),

    async reportWorktrees({ keys, worktrees, archives }) {
      const reported = [
        ...worktrees.map((report) => ({ report, isArchive: false })),
        ...archives.map((report) => ({ report, isArchive: true })),
      ].map(({ report, isArchive }) => {
        const { path, ticket, project } = report;
        return { runnerId, path, ticket, project, isArchive, report };
      });
      // A runner speaks only of the tickets that it was given. One that has been deleted is nobody's.
      const foreign = await db.ticket.findMany({
        where: { key: { in: reported.map(({ ticket }) => ticket) }, runs: { none: { runnerId } } },
        select: { key: true, project: { select: { name: true } } },
      });
      const rows = reported.filter(
        (row) => !foreign.some(({ key, project }) => key === row.ticket && project.name === row.project),
      );
      const where = { runnerId, ...(keys && { ticket: { in: keys } }) };
      const stored = await db.worktree.findMany({ where, select: { path: true, report: true } });
      const unmatched = new Map(stored.map(({ path, report }) => [path, report]));
      const changed = rows.filter(
        ({ path, report }) => !(isDeepStrictEqual(unmatched.get(path), report) && unmatched.delete(path)),
      );
      if (changed.length === 0 && unmatched.size === 0) return;
      await db.$transaction(async (tx) => {
        await tx.worktree.deleteMany({ where: { runnerId, path: { in: [...unmatched.keys()] } } });
        await tx.worktree.createMany({ data: changed, skipDuplicates: true });
      });
      live.publish({ type: 'worktrees' });
    },

    async reportStorage(storage) {
      await db.runner.update({ where: { id: runnerId }, data: { storage } });
      await recordDiskUse(context, runnerId, storage.use);
      live.publish({ type: 'worktrees' });
    },

    async reportSweep(report) {
      await db.sweep.createMany({ data: { runnerId, at: new Date(), report } });
      await db.sweep.deleteMany({ where: { at: { lt: new Date(Date.now() - UNDO_MS) } } });
      live.publish({ type: 'worktrees' });
    },
  };
}
