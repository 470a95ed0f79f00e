import type { Run, Ticket } from '@slipway/contract/api/tickets';
import { branchName } from '@slipway/contract/branch-name';
import { SlipwayError, type Problem } from '@slipway/contract/errors';
import { defaultSettings, type ProjectSettings } from '@slipway/contract/settings';
import { Prisma, type RunRow, type TicketRow } from '@slipway/store/database';
import type { Context } from '../context.ts';
import { describePull } from '../pulls/record.ts';
import { describeRelations, explainHeldBack, relationsInclude, type Relations } from '../dependencies/view.ts';
import { decodeNeeds, needOf, ticketForNeed, type NeedFacts } from '../dispatch/needs.ts';
import { candidatesOf } from '../runners/roster.ts';
import { stepsOf, type Mark } from '../runs/steps.ts';
import { explainWait } from './waiting.ts';

/** A ticket's columns, for SQL. The body may have 32 MiB, and its way from the database copies it many times. */
export const ALL_BUT_BODY = Prisma.raw(
  Object.keys(Prisma.TicketScalarFieldEnum)
    .flatMap((column) => (column === 'body' ? [] : `"${column}"`))
    .join(', '),
);

export const runInclude = { runner: { select: { name: true } } } satisfies Prisma.RunInclude;

export const ticketInclude = {
  project: ticketForNeed.project,
  owner: ticketForNeed.owner,
  ...relationsInclude,
  runs: { orderBy: { createdAt: 'desc' }, take: 1, include: runInclude },
} satisfies Prisma.TicketInclude;

type RunWithRunner = RunRow & { runner: { name: string } };
export type TicketWithRun = TicketRow & NeedFacts & Relations & { runs: RunWithRunner[] };

export const whereKey = (key: string): { key: string } => ({ key: key.trim().toUpperCase() });

export function orUnknown<Row>(key: string, row: Row | null): Row {
  if (row) return row;
  const nextStep = 'See the keys with `slipway ticket list`.';
  throw new SlipwayError({ code: 'unknown-ticket', message: `There is no ticket ${key}.`, nextStep });
}

export const findTicket = async ({ db }: Context, key: string): Promise<TicketWithRun> =>
  orUnknown(key, await db.ticket.findUnique({ where: whereKey(key), include: ticketInclude }));

export const findTicketId = async ({ db }: Context, key: string): Promise<number> =>
  orUnknown(key, await db.ticket.findUnique({ where: whereKey(key), select: { id: true } })).id;

export const readTicket = async (context: Context, key: string): Promise<Ticket> =>
  describeTicket(context, await findTicket(context, key));

/** For a route that changes a ticket, and replies with it as it then is. */
export async function ticketAfter(
  context: Context,
  key: string,
  change: (id: number) => Promise<void>,
): Promise<Ticket> {
  await change(await findTicketId(context, key));
  return readTicket(context, key);
}

export function branchOf(
  ticket: Pick<TicketRow, 'key' | 'title' | 'branch' | 'externalKey'> & { project: { settings: unknown } },
): string {
  const template = (ticket.project.settings as ProjectSettings).branch ?? defaultSettings.branch;
  return ticket.branch ?? branchName(template, ticket);
}

// JSON columns hold what the contract's schemas have accepted, and replies are parsed by them again.
export function describeTicket(context: Context, ticket: TicketWithRun): Ticket {
  const { key, title, body, state, priority, head, answer, costUsd, project } = ticket;
  const [run] = ticket.runs;
  const findings = ticket.findings as Ticket['findings'];
  const liveRun = run && run.state !== 'ended' ? { ...run, waiting: run.waiting as Problem | null } : null;
  const pullWaiting = ticket.pullWaiting as Problem | null;
  const { runner, labels } = decodeNeeds(ticket.needs);
  const isFull = context.roster.fullProjects.includes(project.id);
  const limitReached = isFull ? ((project.settings as ProjectSettings).concurrency ?? null) : null;
  const facts = { state, need: needOf(ticket), limitReached, liveRun, pullWaiting, hasFindings: findings.length > 0 };
  return {
    key,
    project: ticket.project.name,
    title,
    body,
    state,
    priority,
    externalKey: ticket.externalKey,
    externalUrl: ticket.externalUrl,
    labels: ticket.labels,
    agent: ticket.agent as Ticket['agent'],
    model: ticket.model,
    runner,
    runnerLabels: labels,
    branch: branchOf(ticket),
    head,
    pullRequest: describePull(ticket),
    ci: describeCi(ticket),
    error: ticket.error as Problem | null,
    waiting:
      (ticket.asking as Problem | null) ??
      (liveRun ? null : explainHeldBack(ticket)) ??
      explainWait(facts, state === 'queued' || state === 'running' ? candidatesOf(context) : []),
    answer,
    findings,
    ...describeRelations(ticket),
    run: run ? describeRun(run) : null,
    costUsd,
    tokens: ticket.tokens as Ticket['tokens'],
    createdAt: ticket.createdAt.toISOString(),
    updatedAt: ticket.updatedAt.toISOString(),
  };
}

/** A closed pull request is not read again, so the end of what was still running is never learnt. */
function describeCi(ticket: TicketRow): Ticket['ci'] {
  const ci = ticket.ci as Ticket['ci'];
  return ci?.state === 'pending' && (ticket.state === 'merged' || ticket.state === 'declined') ? null : ci;
}

export function describeRun(run: RunWithRunner): Run {
  const { id, reason, attempt, state, slot, costUsd } = run;
  return {
    id,
    reason,
    attempt,
    state,
    runner: run.runner.name,
    slot,
    agent: run.agent,
    phase: run.phase as Run['phase'],
    activity: run.activity,
    steps: stepsOf(run.marks as Mark[], run.endedAt),
    start: run.start as Run['start'],
    checks: run.checks as Run['checks'],
    costUsd,
    tokens: run.tokens as Run['tokens'],
    createdAt: run.createdAt.toISOString(),
    startedAt: run.startedAt?.toISOString() ?? null,
    endedAt: run.endedAt?.toISOString() ?? null,
  };
}
