import type { Storage, Worktree, worktreeRoutes } from '@slipway/contract/api/worktrees';
import { durationMs, noArchive, noWorktree, type StorageReport, type SweepReport } from '@slipway/contract/retention';
import { waitAtMost } from '../background.ts';
import { dropCheckpointOf } from '../checkpoints/expire.ts';
import type { Context } from '../context.ts';
import type { RouteHandlers } from '../http/routes.ts';
import { expireNow } from '../operations/expire.ts';
import { refreshPullRequests } from '../pulls/refresh.ts';
import { findRunner } from '../runners/control.ts';
import { deleteTicket, removeProject } from './delete.ts';
import { sweepAll } from './sweep-all.ts';
import { listArchives, listWorktrees, locateWorktree, readWorktreeName, surveyRunners } from './view.ts';

/** A code host that hangs only leaves tickets open, and so their worktrees in place. */
const REFRESH_WAIT_MS = 60_000;

export function worktreeHandlers(context: Context): RouteHandlers<keyof typeof worktreeRoutes> {
  const { db, fleet, background } = context;

  async function describe(key: string, runnerId: string): Promise<Worktree> {
    const name = context.roster.find(runnerId)?.name;
    const worktree = (await listWorktrees(context, { ticket: key })).find(({ runner }) => runner === name);
    if (!worktree) throw noWorktree(key);
    return worktree;
  }
  async function setHold(given: string, hold: { by: string; reason: string } | null): Promise<Worktree> {
    const { runner, key } = await locateWorktree(context, given);
    await runner.call('holdWorktree', { key, hold });
    return describe(key, runner.id);
  }

  return {
    async 'GET /worktrees'({ query }) {
      if (query.inspect === 'true') await surveyRunners(context, true);
      return listWorktrees(context, query);
    },
    'GET /archives': ({ query }) => listArchives(context, query),
    'PUT /worktrees/:key/hold': ({ params, body, actor }) =>
      setHold(params.key, { by: actor.name, reason: body.reason }),
    'DELETE /worktrees/:key/hold': ({ params }) => setHold(params.key, null),

    async 'GET /worktrees/:key/loss'({ params }) {
      const { runner, key } = await locateWorktree(context, params.key);
      return runner.call('inspectWorktree', { key });
    },

    async 'GET /worktrees/:key/patches'({ params }) {
      const { runner, key } = await locateWorktree(context, params.key);
      return runner.call('readPatches', { key });
    },

    async 'POST /worktrees/:key/rescue'({ params, body, actor }) {
      const { runner, key } = await locateWorktree(context, params.key);
      const rescued = await runner.call('rescueWorktree', { key, approved: body.approved });
      const ticket = await db.ticket.findUnique({ where: { key }, select: { id: true, state: true } });
      if (!ticket) return rescued;
      const { id: ticketId, state } = ticket;
      const approvals =
        body.approved.length > 0 ? `, approving ${body.approved.join(', ')}. Reason: ${body.reason}` : '';
      const note = `Rescued the work to ${rescued.branch}${approvals}`;
      await db.stateChange.createMany({
        data: { ticketId, at: new Date(), actor: actor.name, from: state, to: state, note },
      });
      return rescued;
    },

    async 'POST /worktrees/:key/remove'({ params, body, actor }) {
      const { runner, key } = await locateWorktree(context, params.key);
      const { id } = await runner.call('removeWorktree', { key, by: actor.name, discard: body.discard ?? null });
      await dropCheckpointOf(context, key, runner.id);
      const archive = (await listArchives(context, { ticket: key })).find((one) => one.id === id);
      if (!archive) throw noArchive(key);
      return archive;
    },

    async 'POST /worktrees/:key/restore'({ params, body }) {
      const { key, runnerName } = readWorktreeName(params.key);
      const archive = (await listArchives(context, { ticket: key })).find(
        ({ id, runner }) => id === (body.archive ?? id) && runner === (runnerName ?? runner),
      );
      if (!archive) throw noArchive(key);
      const { id } = await db.runner.findUniqueOrThrow({ where: { name: archive.runner } });
      await fleet.require(id).call('restoreWorktree', { key, archive: archive.id });
      return describe(key, id);
    },

    async 'POST /sweeps'({ body: { dryRun, olderThan } }) {
      await waitAtMost(
        REFRESH_WAIT_MS,
        background.run('refresh pull requests', () => refreshPullRequests(context)),
      );
      const report = await sweepAll(context, {
        dryRun,
        olderThanMs: olderThan === undefined ? null : durationMs(olderThan),
      });
      if (!dryRun) expireNow(context);
      return report;
    },

    async 'GET /sweeps'({ query: { limit, before, runner: name, eventful } }) {
      const empty = (list: string) => ({ report: { path: [list], equals: [] } });
      const include = { runner: { select: { name: true } } };
      const sweeps = await db.sweep.findMany({
        where: {
          id: { lt: before },
          runnerId: name === undefined ? undefined : (await findRunner(context, name)).id,
          ...(eventful === 'true' && { NOT: { AND: [empty('removed'), empty('warnings')] } }),
        },
        orderBy: { id: 'desc' },
        take: limit,
        include,
      });
      return sweeps.map(({ id, runner, report }) => ({ ...(report as SweepReport), id, runner: runner.name }));
    },

    async 'GET /storage'() {
      const runners = await db.runner.findMany({ where: { mode: { not: 'removed' } }, orderBy: { name: 'asc' } });
      return runners
        .filter(({ storage }) => storage !== null)
        .map(({ id, name, storage }): Storage => ({
          ...(storage as StorageReport),
          runner: name,
          online: fleet.find(id) !== undefined,
        }));
    },

    'DELETE /tickets/:key': ({ params, actor }) => deleteTicket(context, params.key, actor.name),
    'DELETE /projects/:name': ({ params, actor }) => removeProject(context, params.name, actor.name),
  };
}
