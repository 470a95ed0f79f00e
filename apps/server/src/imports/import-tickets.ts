import type { Import, ImportedTicket, SkippedRow } from '@slipway/contract/api/imports';
import type { Actor } from '@slipway/contract/api/people';
import type { RouteRequest } from '@slipway/contract/api/routes';
import { checkImportSize } from '@slipway/contract/ticket-files';
import type { ProjectRow, Transaction } from '@slipway/store/database';
import type { Context } from '../context.ts';
import { encodeNeeds } from '../dispatch/needs.ts';
import { findProject } from '../projects/view.ts';
import { isLocalKey, ownKeyOf } from './read-row.ts';
import { readTickets, skipTicket } from './read-tickets.ts';

/** A transaction holds up the embedded database, so each is short. An import that is cut off is finished by a repeat. */
const BATCH_ROWS = 500;

type Outcome = Pick<Import, 'tickets' | 'skipped'>;

export async function importTickets(
  context: Context,
  { project: name, text, dryRun, ...options }: RouteRequest<'POST /imports'>['body'],
  actor: Actor,
): Promise<Import> {
  const { db, live } = context;
  checkImportSize('The file', Buffer.byteLength(text));
  const project = await findProject(context, name);
  const file = await readTickets(text, options);

  const outcome: Outcome = { tickets: [], skipped: file.skipped };
  try {
    for (let start = 0; start < file.tickets.length; start += BATCH_ROWS) {
      const batch = file.tickets.slice(start, start + BATCH_ROWS);
      const { tickets, skipped } = dryRun
        ? await leaveOutKnown(db, project, batch)
        : await db.$transaction((tx) => fileBatch(tx, project, batch, actor));
      outcome.tickets.push(...tickets);
      outcome.skipped.push(...skipped);
    }
  } finally {
    // One update for each ticket would have every dashboard read each of them.
    if (!dryRun && outcome.tickets.length > 0) live.publish({ type: 'ready' });
  }
  return { ...file, dryRun, tickets: outcome.tickets, skipped: outcome.skipped.sort((a, b) => a.row - b.row) };
}

async function leaveOutKnown(tx: Transaction, project: ProjectRow, batch: ImportedTicket[]): Promise<Outcome> {
  const own = ownKeyOf('');
  // One lookup in an index for each row, whatever the planner believes of a table that is growing fast.
  // A ticket that was filed here has no external key, and is known in its own export by its key and title.
  const found = await tx.$queryRaw<{ wanted: string; key: string; title: string }[]>`
    SELECT wanted, known.key, known.title
    FROM unnest(${batch.map(({ externalKey }) => externalKey)}::text[], ${batch.map(({ title }) => title)}::text[])
      AS given(wanted, title),
    LATERAL (
      SELECT key, title FROM "Ticket" WHERE "projectId" = ${project.id} AND "externalKey" = wanted
      UNION ALL
      SELECT key, title FROM (
        SELECT key, title, "projectId" FROM "Ticket"
        WHERE starts_with(wanted, ${own}) AND key = substr(wanted, ${own.length + 1}::int) LIMIT 1
      ) exported
      WHERE "projectId" = ${project.id} AND regexp_replace(exported.title, '\\s+', ' ', 'g') = given.title
      LIMIT 1
    ) known`;
  const known = new Map(found.map((row) => [row.wanted, row]));
  return {
    tickets: batch.filter(({ externalKey }) => !known.has(externalKey)),
    skipped: batch.flatMap((ticket) => {
      const existing = known.get(ticket.externalKey);
      return existing ? [skipKnown(ticket, existing)] : [];
    }),
  };
}

function skipKnown(ticket: ImportedTicket, { key, title }: { key: string; title: string }): SkippedRow {
  if (title === ticket.title || !isLocalKey(ticket.externalKey)) {
    return skipTicket(ticket, 'imported', `It is already here, as ${key}.`);
  }
  const cause = `${key} was imported with the same key, ${ticket.externalKey}, and another title`;
  return skipTicket(ticket, 'unclear', `${cause}. If this is another ticket, give it another key or none.`);
}

async function fileBatch(
  tx: Transaction,
  project: ProjectRow,
  batch: ImportedTicket[],
  actor: Actor,
): Promise<Outcome> {
  // Whatever files a ticket in this project takes this lock, so two imports of one file cannot both add a row.
  await tx.$executeRaw`SELECT FROM "Project" WHERE id = ${project.id} FOR NO KEY UPDATE`;
  const { tickets: fresh, skipped } = await leaveOutKnown(tx, project, batch);
  if (fresh.length === 0) return { tickets: [], skipped };

  const { lastNumber, keyPrefix, runnerId } = await tx.project.update({
    where: { id: project.id, isRemoved: false },
    data: { lastNumber: { increment: fresh.length } },
  });
  const firstNumber = lastNumber - fresh.length + 1;
  const tickets = fresh.map((ticket, index) => ({ ...ticket, key: `${keyPrefix}-${firstNumber + index}` }));
  const anywhere = { agent: null, labels: [], runner: null, isLocalBase: false };
  const needs = encodeNeeds({ project: project.name, ownerId: actor.id, ...anywhere });
  await tx.$executeRaw`
    WITH ticket AS (
      INSERT INTO "Ticket"
        (key, "externalKey", "externalUrl", title, body, labels, priority, "projectId", state, base, "runnerId", "ownerId", needs,
         "createdAt", "updatedAt")
      SELECT given.*, ${project.id}, 'backlog', 'remote', ${runnerId}, ${actor.id}, ${needs}, now, now
      FROM jsonb_to_recordset(${{ tickets }}::jsonb -> 'tickets')
        AS given(key text, "externalKey" text, "externalUrl" text, title text, body text, labels text[], priority "Priority"),
        (SELECT ${new Date()}::timestamp AS now) clock
      RETURNING id, state, "createdAt"
    )
    INSERT INTO "StateChange" ("ticketId", at, actor, "to", note, "isUnread")
    SELECT id, "createdAt", ${actor.name}, state, 'Imported from a file', NULL FROM ticket`;
  return { tickets, skipped };
}
