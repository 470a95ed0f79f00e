import type { Issue, IssueNotice } from '@slipway/connectors/trackers/tracker';
import type { Priority } from '@slipway/contract/api/tickets';
import type { DeliveryOutcome } from '@slipway/contract/api/trackers';
import { SlipwayError } from '@slipway/contract/errors';
import { limits } from '@slipway/contract/limits';
import type { Prisma, TicketRow, TrackedIssueRow } from '@slipway/store/database';
import { isClosed } from '../tickets/transitions.ts';
import type { Visit } from './connections.ts';
import { decideIntake, NO_MEMORY, type Intake, type Memory } from './decide.ts';
import * as follow from './follow.ts';
import { COMMENT_SOURCE, hashOf, sortComments } from './issue-text.ts';
import { createJudge } from './issue-trust.ts';
import { stopIfOvertaken } from './retries.ts';
import { settingsOf } from './settings.ts';

export interface Handled {
  outcome: DeliveryOutcome;
  detail: string;
  issueKey?: string | null;
  ticketKey?: string | null;
  /** The last look at the issue ended in the same way. */
  isRepeat?: boolean;
}

/** What the ticket was last given. A person's change in Slipway stays until the tracker's value changes too. */
interface Taken {
  priority?: Priority;
  blockersHash?: string;
  lastStranger?: string;
}

export const memoryOf = (link: Pick<TrackedIssueRow, 'memory'> | null): Memory & Taken => ({
  ...NO_MEMORY,
  ...(link?.memory as object | undefined),
});

const MINUTE = 60_000;
/** The tracker's clock may be behind ours. */
const CLOCK_SLACK_MS = 5 * MINUTE;

async function readIssue({ tracker }: Visit, id: string, link: TrackedIssueRow | null, notice?: IssueNotice) {
  if (!tracker) {
    const known = (link?.snapshot ?? null) as Issue | null;
    return notice?.tell ? notice.tell(known) : known;
  }
  const issue = await tracker.readIssue(id);
  // A token that has lost its access sees no issue either, and that must cancel nothing.
  if (!issue) await tracker.checkAccess();
  return issue;
}

function refuseIfTooLong(issue: Issue): void {
  if (issue.body.length <= limits.issueCharacters) return;
  throw new SlipwayError({
    code: 'issue-too-long',
    message: `The description of ${issue.key} has more than ${limits.issueCharacters} characters.`,
    nextStep: 'Shorten it. Large files belong in the repository.',
  });
}

/** Reads the issue as it is now, and makes its ticket follow. Only the tracker's own pass may call this. */
export async function syncIssue(visit: Visit, issueId: string, notice?: IssueNotice): Promise<Handled> {
  const { context, row, tracker } = visit;
  const { db } = context;
  const identity = { trackerId: row.id, issueId };
  const where = { trackerId_issueId: identity };
  const link = await db.trackedIssue.findUnique({ where, include: { ticket: true } });
  const issue = await readIssue(visit, issueId, link, notice);
  const key = issue?.key ?? link?.key ?? notice?.key ?? issueId;
  const { start: rule } = settingsOf(row);
  const memory = memoryOf(link);

  const byKey = { projectId_externalKey: { projectId: row.projectId, externalKey: key } };
  const ticket = link?.ticket ?? (await db.ticket.findUnique({ where: byKey }));
  const judge = createJudge(visit);
  const facts = {
    issue,
    rule,
    memory,
    writtenState: link?.writtenState ?? null,
    textHash: hashOf([issue?.title, issue?.body]),
    ticket: ticket && { state: ticket.state, updatedAt: ticket.updatedAt.getTime() },
    // Without polling, nothing old comes unasked.
    backlogBefore: tracker ? row.watchedSince.getTime() - CLOCK_SLACK_MS : 0,
  };
  const intake = await judge((trusts) => decideIntake({ ...facts, trusts }));
  stopIfOvertaken(context);
  // Of an issue that cannot be read, its withdrawal is kept too: the delivery that it overtook may still come.
  if (!link && intake.kind === 'leave' && (tracker || !issue))
    return { outcome: 'ignored', detail: intake.reason, issueKey: key };
  if (issue && intake.kind === 'follow') refuseIfTooLong(issue);
  const snapshot = tracker || !issue ? undefined : (issue as object as Prisma.InputJsonObject);
  if (!link)
    await db.trackedIssue.createMany({ data: { ...identity, key, memory: {}, snapshot }, skipDuplicates: true });

  const done = await carryOut(visit, { intake, issue, ticket, linkedId: link?.ticketId ?? null, memory, judge });
  const isLive = done.ticket !== null && intake.memory.heldBy !== null && !isClosed(done.ticket.state);
  const isNewToIssue = done.ticket !== null && done.ticket.id !== link?.ticketId && intake.kind === 'follow';
  const owesWrite =
    tracker && (intake.memory.hold !== memory.hold || (isNewToIssue && isLive) || done.outcome === 'started');
  await db.trackedIssue.update({
    where,
    data: {
      key,
      snapshot,
      memory: { ...memory, ...intake.memory, ...done.taken },
      ...(isNewToIssue && { ticketId: done.ticket?.id }),
      // A person may have moved the issue since the last run.
      ...(done.outcome === 'started' && { writtenState: null }),
      ...(owesWrite && { writeAt: new Date(), writeAttempts: 0 }),
      blockerKeys: isLive ? issue?.blockers.map((blocker) => blocker.key) : [],
      seenVersion: issue && new Date(issue.updatedAt),
      recheckAt: issue && nextCheck(visit, issue, isLive),
    },
  });
  const isRepeat =
    done.outcome === 'refused' && done.taken.lastStranger === undefined && intake.memory.refusal === memory.refusal;
  return { outcome: done.outcome, detail: done.notes.join(' '), issueKey: key, ticketKey: done.ticket?.key, isRepeat };
}

/** Polling lists what has changed. It does not show a deletion, another repository's blocker, or a second quick change. */
function nextCheck({ row, tracker }: Visit, issue: Issue, isLive: boolean): Date | null {
  const { pollSeconds } = settingsOf(row);
  if (!tracker || pollSeconds === 0) return null;
  const now = Date.now();
  if (Math.abs(now - issue.updatedAt) < tracker.settleMs) {
    return new Date(now + Math.min(tracker.settleMs, pollSeconds * 1000));
  }
  const isBlocked = issue.blockers.some(({ status }) => status === 'open');
  return isLive ? new Date(now + (isBlocked ? 5 : 60) * MINUTE) : null;
}

interface Plan {
  intake: Intake;
  issue: Issue | null;
  ticket: TicketRow | null;
  /** The ticket that the issue was tied to when it was read. */
  linkedId: number | null;
  memory: Memory & Taken;
  judge: ReturnType<typeof createJudge>;
}

interface Done {
  outcome: DeliveryOutcome;
  notes: string[];
  ticket: TicketRow | null;
  taken: Taken;
}

async function carryOut(visit: Visit, plan: Plan): Promise<Done> {
  const { intake, issue } = plan;
  let { ticket } = plan;
  const only = (outcome: DeliveryOutcome, note: string): Done => ({ outcome, notes: [note], ticket, taken: {} });

  if (intake.kind === 'refuse') return only('refused', intake.memory.refusal ?? '');
  if (intake.kind !== 'follow') {
    const cause = { actor: follow.actorIn(visit, undefined), note: intake.reason };
    const isCancelled =
      intake.kind === 'cancel' && ticket && (await follow.moveTicket(visit, ticket.id, 'cancel', cause));
    return isCancelled ? only('cancelled', `${intake.reason} The work is kept.`) : only('ignored', intake.reason);
  }
  if (issue && intake.files)
    ticket = await follow.fileIssue(visit, issue, follow.actorIn(visit, intake.by?.name), plan.linkedId);
  if (!issue || !ticket) return only('ignored', 'Its ticket was deleted. Starting the issue again files a new one.');
  if (isClosed(ticket.state))
    return only('ignored', `Its ticket is ${ticket.state}. Starting the issue again files a new one.`);
  return followTicket(visit, { ...plan, intake, issue, ticket });
}

async function followTicket(
  visit: Visit,
  plan: Plan & { intake: Extract<Intake, { kind: 'follow' }>; issue: Issue; ticket: TicketRow },
): Promise<Done> {
  const { intake, issue, ticket, memory, judge } = plan;
  const passed = await visit.context.db.message.findMany({
    where: { ticketId: ticket.id, source: { startsWith: COMMENT_SOURCE } },
    select: { source: true },
  });
  const sources = new Set(passed.map(({ source }) => source ?? ''));
  const { remarks, strangers } = await judge((trusts) => sortComments(issue, sources, trusts));
  const blockers = await follow.findBlockers(visit, issue);
  const taken: Taken = { priority: issue.priority, blockersHash: hashOf(blockers) };
  const hasNewBlockers = taken.blockersHash !== ((!intake.files && memory.blockersHash) || hashOf([]));

  const takes = { text: intake.takesText && !intake.files, priority: issue.priority !== memory.priority };
  const changes = [
    ...(await follow.takeFields(visit, ticket, issue, takes)),
    ...(hasNewBlockers ? [await follow.takeBlockers(visit, ticket, issue, blockers)] : []),
    ...(await follow.passRemarks(visit, ticket, remarks, intake.starts !== null || memory.heldBy === null)),
  ];
  const refusals = intake.memory.hold ? [intake.memory.hold] : [];
  const stranger = strangers.at(-1);
  if (stranger && stranger.id !== memory.lastStranger) {
    taken.lastStranger = stranger.id;
    refusals.push(`A comment by ${stranger.author}, who is not trusted, was not passed on.`);
  }

  const done = (outcome: DeliveryOutcome, ...first: string[]): Done => ({
    outcome,
    notes: [...first, ...changes, ...refusals],
    ticket,
    taken,
  });
  const cause = { actor: follow.actorIn(visit, intake.by?.name), note: `From ${issue.key}` };
  if (intake.starts && (await follow.moveTicket(visit, ticket.id, intake.starts, cause))) {
    return done('started', `${intake.starts === 'retry' ? 'Started again' : 'Started'} by ${intake.by?.name}.`);
  }
  if (intake.files) return done('filed', 'Put in the backlog, since it was marked before the start rule was set.');
  if (changes.length > 0) return done('updated');
  return refusals.length > 0 ? done('refused') : done('unchanged', 'The ticket is up to date.');
}
