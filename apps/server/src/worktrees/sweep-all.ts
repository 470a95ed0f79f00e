import { messageOf } from '@slipway/contract/errors';
import type { SweepReport } from '@slipway/contract/retention';
import type { Context } from '../context.ts';
import { listWorktrees } from './view.ts';

/**
 * The worktrees of a runner that is offline, or fails, are listed as kept, so that a sweep accounts for every one.
 * Unless all fail, the others' removals have happened and must be reported.
 */
export async function sweepAll(
  context: Context,
  request: { dryRun: boolean; olderThanMs: number | null },
): Promise<SweepReport> {
  const startedAt = new Date();
  const online = context.fleet.all();
  const failures = new Map<string, unknown>();
  const answers = await Promise.all(
    online.map(({ id, call }) => call('sweep', request).catch((error: unknown) => void failures.set(id, error))),
  );
  const reports = answers.filter((report) => report !== undefined);
  if (reports.length === 0 && failures.size > 0) throw [...failures.values()][0];

  const swept = online.map(({ id }) => id).filter((id) => !failures.has(id));
  const others = (await listWorktrees(context, { exceptOn: swept })).map(({ ticket, holds, dueAt, runner, online }) => {
    const detail = `Could not verify it: the runner ${runner} ${online ? 'failed to sweep' : 'is offline'}.`;
    return { ticket, dueAt, holds: [...holds, { kind: 'unverified', detail } as const] };
  });
  const causes = [...failures].map(
    ([id, error]) => `The runner ${context.roster.find(id)?.name ?? id} failed to sweep: ${messageOf(error)}`,
  );
  return {
    trigger: 'request',
    dryRun: request.dryRun,
    startedAt: startedAt.toISOString(),
    ms: Date.now() - startedAt.getTime(),
    removed: reports.flatMap(({ removed }) => removed),
    kept: [...reports.flatMap(({ kept }) => kept), ...others],
    unmanaged: reports.flatMap(({ unmanaged }) => unmanaged),
    warnings: [...causes, ...reports.flatMap(({ warnings }) => warnings)],
    bytesFreed: reports.reduce((sum, { bytesFreed }) => sum + bytesFreed, 0),
  };
}
