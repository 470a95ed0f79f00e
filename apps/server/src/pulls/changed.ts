import { isDeepStrictEqual } from 'node:util';
import type { CodeHost, PullRequestStatus } from '@slipway/connectors/code-host';
import { RetryLaterError } from '@slipway/connectors/retry-later';
import { SlipwayError, type Problem } from '@slipway/contract/errors';
import type { TicketCi } from '@slipway/contract/steps';
import { Prisma } from '@slipway/store/database';
import type { Context } from '../context.ts';
import { ciFollowUp, keepTrusted, requestsIn } from '../follow-ups/causes.ts';
import { conflictFollowUp } from '../follow-ups/conflict.ts';
import { ciCause, conflictCause, type FollowUp } from '../follow-ups/messages.ts';
import { settleMended, waitsForMending } from '../follow-ups/settle.ts';
import { followUpSettings, startFollowUp, takesFollowUp } from '../follow-ups/start.ts';
import { knownSecretsOf } from '../projects/access.ts';
import { createTrustCheck } from '../projects/trust.ts';

export interface PullChange {
  ticketId: number;
  host: CodeHost;
  status: PullRequestStatus;
}

const MOST_JOBS_SHOWN = 50;

const readTicket = ({ db }: Context, id: number) =>
  db.ticket.findUniqueOrThrow({
    where: { id },
    select: {
      ...{ key: true, state: true, asking: true, findings: true, ci: true },
      ...{ branch: true, head: true, reviewedHead: true, campaignBranch: true },
      project: { select: { id: true, target: true, settings: true } },
      messages: { where: { cause: { not: null } }, select: { id: true, cause: true, state: true } },
    },
  });
type Followed = Awaited<ReturnType<typeof readTicket>>;

/**
 * Awaited by the project's poller for an open pull request, whenever its status or its ticket's state or head differs
 * from when this last resolved. It must be repeatable: a server that starts to lead is told of all of them.
 */
export async function onPullChanged(context: Context, change: PullChange): Promise<void> {
  const { ticketId, host, status } = change;
  let ticket = await readTicket(context, ticketId);
  if (waitsForMending(ticket.asking)) {
    await settleMended(context, ticketId, status);
    ticket = await readTicket(context, ticketId);
  }
  const { found, refusal } = await findFollowUps(context, change, ticket);
  // Reading logs takes a while, and nothing may start after a merge.
  if (found.length > 0 && (await host.readPullRequest(status.number)).state === 'open') {
    await startFollowUp(context, ticketId, { found, head: ticket.head, ...followUpSettings(ticket.project) });
    ticket = await readTicket(context, ticketId);
  }
  await tellOfSpentRounds(change, ticket);
  // The ticket then shows it, and the next poll tries again.
  if (refusal) throw refusal;
}

/** What the token may not read, such as who can push, holds up only the follow-ups that need it. */
async function findFollowUps(
  context: Context,
  change: PullChange,
  ticket: Followed,
): Promise<{ found: FollowUp[]; refusal?: SlipwayError }> {
  const { ticketId, host, status } = change;
  const { head } = status;
  const { project } = ticket;
  const wanted = followUpSettings(project);
  const known = new Set(ticket.messages.map(({ cause }) => cause));
  let refusal: SlipwayError | undefined;
  const noneIfRefused = (error: unknown): never[] => {
    if (!(error instanceof SlipwayError) || error instanceof RetryLaterError) throw error;
    refusal ??= error;
    return [];
  };

  // A conflict that was reported in error must not stand for a real one later.
  if (status.mergeability === 'clean' && known.has(conflictCause(head))) {
    const where = { ticketId, cause: conflictCause(head), state: 'answered' } as const;
    await context.db.message.updateMany({ where, data: { cause: null } });
  }
  const isNew = (reason: FollowUp['reason'], cause: string): boolean =>
    takesFollowUp(ticket, reason) && !known.has(cause);
  const fails = wanted.ci && status.ci === 'failed' && isNew('checks', ciCause(head));
  const conflicts = wanted.conflicts && status.mergeability === 'conflict' && isNew('conflict', conflictCause(head));
  // Just after a push, the host may still speak of the commit before it.
  const isCurrent =
    (fails || conflicts) && (head === ticket.head || head === (await host.readBranchHead(ticket.branch ?? '')));
  const failures = await recordCi(context, change, ticket, fails && isCurrent).catch(noneIfRefused);

  const hasRemarks = wanted.reviews && status.feedbackMark !== null && takesFollowUp(ticket, 'review');
  const remarks = hasRemarks ? await readRemarks(change, ticket, known).catch(noneIfRefused) : [];
  // Slipway merges only the ticket's own target, which would not end a conflict with another.
  const target = ticket.campaignBranch ?? project.target;
  const found = [
    ...remarks,
    ...(isCurrent && conflicts && status.target === target ? [conflictFollowUp(head, target)] : []),
    ...(isCurrent && fails && failures.length > 0
      ? [ciFollowUp(head, failures, await knownSecretsOf(context, project.id))]
      : []),
  ];
  return { found, refusal };
}

async function readRemarks({ host, status }: PullChange, { project }: Followed, known: ReadonlySet<string | null>) {
  const unread = requestsIn(await host.readFeedback(status.number)).filter(({ cause }) => !known.has(cause));
  return keepTrusted(unread, createTrustCheck(project, host));
}

/** Resolves to the failed jobs if they are new, or if their logs are needed. */
async function recordCi(
  { db, live }: Context,
  { ticketId, host, status }: PullChange,
  ticket: Followed,
  needsLogs: boolean,
) {
  const { head, ci: state } = status;
  const before = ticket.ci as TicketCi | null;
  if (!needsLogs && before?.head === head && before.state === state) return [];
  const { failures } = state === 'failed' ? await host.readCi(head) : { failures: [] };
  const failed = failures
    .slice(0, MOST_JOBS_SHOWN)
    .map(({ name, url }) => ({ name, url: url && /^https?:\/\//.test(url) ? url : null }));
  const ci = state === 'none' ? null : ({ state, head, failed } satisfies TicketCi);
  if (!isDeepStrictEqual(ci, before)) {
    await db.ticket.updateMany({ where: { id: ticketId }, data: { ci: ci ?? Prisma.DbNull } });
    live.publish({ type: 'ticket', key: ticket.key });
  }
  return failures;
}

/** A reviewer on the code host would otherwise wait in vain. */
async function tellOfSpentRounds({ host, status }: PullChange, { key, asking, messages }: Followed): Promise<void> {
  const asked = asking as Problem | null;
  const unread = messages.filter(({ state }) => state === 'undelivered').map(({ id }) => id);
  if (asked?.code !== 'rounds-spent' || unread.length === 0) return;
  const body = `${asked.message} To go on, reply to ${key} in Slipway.`;
  await host.ensureReply(status.number, { thread: null, topic: `rounds-${Math.min(...unread)}`, body });
}
