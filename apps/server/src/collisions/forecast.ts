import { isDeepStrictEqual } from 'node:util';
import { limits } from '@slipway/contract/limits';
import type { Context } from '../context.ts';
import { followUpConflict } from '../follow-ups/conflict.ts';
import { accessTo } from '../projects/access.ts';
import { withSecrets } from '../projects/view.ts';
import { findRunnerFor } from '../runners/choose.ts';

/** Lets the pull request open first, and makes one forecast of hand-offs that come close together. */
const GATHER_MS = 500;
/** People move the target too. Runners fetch this often anyway. */
const REPEAT_MS = 60_000;

export function startForecasts(context: Context): void {
  const { db, signals, background } = context;
  const run = (id: number, maxAgeMs: number): void =>
    background.coalesce(`forecast the conflicts of project ${id}${maxAgeMs ? ' again' : ''}`, () =>
      forecast(context, id, maxAgeMs),
    );

  signals.on('forecast', (id) => background.alarm(`forecast ${id}`, Date.now() + GATHER_MS, () => run(id, 0)));
  background.repeat('forecast conflicts', REPEAT_MS, async () => {
    const projects = await db.ticket.groupBy({ by: ['projectId'], where: { followed: true } });
    for (const { projectId } of projects) run(projectId, REPEAT_MS);
  });
}

/** Has a runner merge the project's open tickets on trial, and writes only what has changed. */
async function forecast(context: Context, projectId: number, maxAgeMs: number): Promise<void> {
  const { db, live } = context;
  const newest = await db.ticket.findMany({
    where: { followed: true, projectId },
    orderBy: { id: 'desc' },
    take: limits.forecastTickets,
    select: { id: true, key: true, state: true, head: true, branch: true, campaignBranch: true, conflicts: true },
  });
  const tickets = newest.reverse();
  if (tickets.length === 0) return;
  const project = await db.project.findUniqueOrThrow({ where: { id: projectId }, include: withSecrets });
  const runner = findRunnerFor(context, project);
  if (!runner) return;
  const results = await runner.call('forecast', {
    project: await accessTo(context, project, runner.id),
    maxAgeMs,
    tickets: tickets.flatMap(({ key, state, branch, campaignBranch }) =>
      branch && state !== 'cancelled' ? [{ key, branch, target: campaignBranch ?? project.target }] : [],
    ),
  });

  const found = new Map(results.map(({ key, conflicts }) => [key, conflicts]));
  const changed = tickets
    .map((ticket) => ({ ...ticket, found: found.get(ticket.key) ?? [] }))
    .filter((ticket) => !isDeepStrictEqual(ticket.found, ticket.conflicts));
  if (changed.length > 0) {
    await db.$executeRaw`
      UPDATE "Ticket" ticket SET conflicts = change.found
      FROM jsonb_to_recordset(${{ rows: changed.map(({ id, found }) => ({ id, found })) }}::jsonb -> 'rows') AS change(id int, found jsonb)
      WHERE ticket.id = ANY(${changed.map(({ id }) => id)}::int[]) AND ticket.id = change.id AND followed`;
  }
  for (const { key } of changed) live.publish({ type: 'ticket', key });
  // The other hosts tell of conflicts themselves. Gitea does not for a draft.
  if (project.codeHost !== 'git' && project.codeHost !== 'gitea') return;
  for (const { id, key, state, head } of tickets) {
    const conflicts = found.get(key)?.some(({ kind }) => kind === 'target');
    if (conflicts && head && state === 'in_review') await followUpConflict(context, id, head);
  }
}
