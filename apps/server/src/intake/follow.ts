// Brings a ticket in line with its issue. Each step can be repeated, so a crash between two loses nothing.
import type { Issue } from '@slipway/connectors/trackers/tracker';
import { ticketRoutes } from '@slipway/contract/api/tickets';
import { hasCode, messageOf } from '@slipway/contract/errors';
import { limits } from '@slipway/contract/limits';
import { trackerNames } from '@slipway/contract/tracker-names';
import type { TicketRow } from '@slipway/store/database';
import { setTrackerBlockers, type NewBlocker } from '../dependencies/blockers.ts';
import { catchUp, replyToTicket } from '../tickets/actions.ts';
import { changeTicket } from '../tickets/change.ts';
import { insertTicket } from '../tickets/file.ts';
import { hasEnded } from '../tickets/transitions.ts';
import type { Visit } from './connections.ts';
import { hashOf, textOf, visibleLine, type Remark } from './issue-text.ts';
import { Overtaken } from './retries.ts';

/** As a ticket's history names whoever acted in the tracker. */
export const actorIn = ({ row }: Visit, name: string | undefined): string =>
  name ? `${visibleLine(name, 100)} (${trackerNames[row.kind]})` : trackerNames[row.kind];

const webAddress = (url: string | null): string | null => (url && /^https?:\/\//i.test(url) ? url : null);

/** Into the backlog, so that its comments and blockers are there before it starts. */
export async function fileIssue(
  { context, row }: Visit,
  issue: Issue,
  actor: string,
  linkedId: number | null,
): Promise<TicketRow> {
  const { projectId, project, owner } = row;
  const fields = { project: project.name, ...textOf(issue), priority: issue.priority, backlog: true };
  const input = ticketRoutes['POST /tickets'].body.parse(fields);
  const ticket = await context.db.$transaction(async (tx) => {
    const [filed] = await insertTicket(tx, input, { ...owner, name: actor }, null);
    if (!filed) throw new Error(`The project ${project.name} has been removed.`);
    // An earlier ticket of the same issue keeps only its link.
    await tx.ticket.updateMany({ where: { projectId, externalKey: issue.key }, data: { externalKey: null } });
    const { count } = await tx.trackedIssue.updateMany({
      where: { trackerId: row.id, issueId: issue.id, ticketId: linkedId },
      data: { ticketId: filed.id, commentId: null, writtenState: null },
    });
    // A server that was frozen may still believe that it leads, and only one of the two may file the issue.
    if (count === 0) throw new Overtaken();
    const data = { externalKey: issue.key, externalUrl: webAddress(issue.url) };
    return tx.ticket.update({ where: { id: filed.id }, data });
  });
  context.live.publish({ type: 'ticket', key: ticket.key });
  return ticket;
}

/** An edit steers a live run, and otherwise waits for the next. Resolves to what it changed, in words. */
export async function takeFields(
  visit: Visit,
  ticket: TicketRow,
  issue: Issue,
  takes: { text: boolean; priority: boolean },
): Promise<string[]> {
  const { context, row } = visit;
  const text = takes.text ? textOf(issue) : ticket;
  const isEdited = text.title !== ticket.title || text.body !== ticket.body;
  const priority = takes.priority ? issue.priority : ticket.priority;
  const externalUrl = webAddress(issue.url) ?? ticket.externalUrl;
  if (!isEdited && priority === ticket.priority && externalUrl === ticket.externalUrl) return [];

  const source = `issue-text:${hashOf([text.title, text.body, issue.updatedAt])}`;
  if (isEdited && ticket.hasStarted && !(await context.db.message.count({ where: { ticketId: ticket.id, source } }))) {
    const message = `The issue has been edited. It now reads:\n\n# ${text.title}\n\n${text.body}`;
    await replyToTicket(context, ticket.id, message, actorIn(visit, undefined), { source, startsRun: false });
  }
  await changeTicket(context, ticket.id, async ({ tx, update }) => {
    // A moved issue has a new key, unless an imported ticket has taken it.
    const isKeyFree = (await tx.ticket.count({ where: { projectId: row.projectId, externalKey: issue.key } })) === 0;
    await tx.ticket.updateMany({ where: { id: ticket.id }, data: { body: text.body } });
    update({ title: text.title, priority, externalUrl, ...(isKeyFree && { externalKey: issue.key }) });
  });
  return [
    ...(isEdited ? ['Took the edited text.'] : []),
    ...(priority === ticket.priority ? [] : [`Set the priority to ${priority}.`]),
  ];
}

export async function passRemarks(
  visit: Visit,
  ticket: TicketRow,
  remarks: Remark[],
  isStarting: boolean,
): Promise<string[]> {
  // Talk about a ticket that was put aside must not start it.
  const isAtRest = isStarting || ticket.state === 'backlog' || hasEnded(ticket.state);
  for (const { source, author, text, isEdit } of remarks) {
    const startsRun = !isAtRest && !isEdit;
    const message = startsRun
      ? text
      : `${author} ${isEdit ? 'edited a comment. It now reads' : 'commented'}:\n\n${text}`;
    await replyToTicket(visit.context, ticket.id, message, actorIn(visit, author), { source, startsRun });
  }
  const authors = [...new Set(remarks.map(({ author }) => author))].join(', ');
  return remarks.length === 0 ? [] : [`Passed on what ${authors} wrote.`];
}

/** A blocker that Slipway is working on is followed as a ticket. Of any other, the tracker has the last word. */
export async function findBlockers({ context, row }: Visit, issue: Issue): Promise<NewBlocker[]> {
  const blockers = issue.blockers
    .toSorted((one, other) => Number(other.status === 'open') - Number(one.status === 'open'))
    .slice(0, limits.blockersPerTicket);
  if (blockers.length === 0) return [];
  const tickets = await context.db.ticket.findMany({
    where: { projectId: row.projectId, externalKey: { in: blockers.map(({ key }) => key) } },
    select: { key: true, externalKey: true, state: true },
  });
  return blockers.map(({ key, title, url, status }) => {
    const ticket = tickets.find(({ externalKey }) => externalKey === key);
    const isFollowed = ticket && (ticket.state === 'merged' || (status === 'open' && !hasEnded(ticket.state)));
    return isFollowed
      ? ticket.key
      : { key, title: visibleLine(title, limits.titleCharacters), url: webAddress(url), status };
  });
}

export async function takeBlockers(
  { context }: Visit,
  ticket: TicketRow,
  issue: Issue,
  blockers: NewBlocker[],
): Promise<string> {
  try {
    await setTrackerBlockers(context, ticket.id, blockers);
    return blockers.length === 0
      ? 'It has no blockers now.'
      : `Took its blockers: ${issue.blockers.map(({ key }) => key).join(', ')}.`;
  } catch (error) {
    if (!hasCode(error, 'dependency-cycle')) throw error;
    // It waits all the same, until a person breaks the cycle in the tracker.
    const external = issue.blockers
      .slice(0, limits.blockersPerTicket)
      .map((one) => ({ ...one, url: webAddress(one.url) }));
    await setTrackerBlockers(context, ticket.id, external);
    return messageOf(error);
  }
}

/** False if the ticket has moved on meanwhile. A merge that closed the issue is seen first, and so cancels nothing. */
export async function moveTicket(
  { context }: Visit,
  id: number,
  event: 'start' | 'retry' | 'cancel',
  cause: { actor: string; note: string },
): Promise<boolean> {
  if (event !== 'start') await catchUp(context, id);
  const moved = changeTicket(context, id, ({ apply }) => apply(event, cause)).then(() => true);
  return moved.catch((error: unknown) => (hasCode(error, 'wrong-state') ? false : Promise.reject(error as Error)));
}
