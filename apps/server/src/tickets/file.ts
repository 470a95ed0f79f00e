import type { Actor } from '@slipway/contract/api/people';
import type { RouteRequest } from '@slipway/contract/api/routes';
import type { Ticket } from '@slipway/contract/api/tickets';
import { SlipwayError } from '@slipway/contract/errors';
import { agentKindOf } from '@slipway/contract/offer';
import { Prisma, storableText, type TicketRow, type Transaction } from '@slipway/store/database';
import type { Context } from '../context.ts';
import { describeRelated, hasRelations, insertRelated, type NewRelations } from '../dependencies/file-related.ts';
import { ANY_RUNNER } from '../dispatch/decide.ts';
import { encodeNeeds, type NeedFacts } from '../dispatch/needs.ts';
import { invalidRequest } from '../http/errors.ts';
import { findProject } from '../projects/view.ts';
import { findRunner, wasRemoved } from '../runners/control.ts';
import { filedState } from './transitions.ts';
import { ALL_BUT_BODY, describeTicket } from './view.ts';

type NewTicket = RouteRequest<'POST /tickets'>['body'] & NewRelations;

export async function fileTicket(context: Context, input: NewTicket, actor: Actor): Promise<Ticket> {
  const { project: name, agent, command } = input;
  if (agent && command) throw invalidRequest('A ticket takes an agent or a command, not both.', 'Leave one out.');
  const chosen = input.runner === undefined ? undefined : await findRunner(context, input.runner);
  if (chosen?.mode === 'removed') throw wasRemoved(chosen.name);
  const insert = (db: Transaction) => insertTicket(db, input, actor, chosen?.id ?? null);
  const [row] = await (hasRelations(input) ? insertRelated(context, input, insert) : insert(context.db));
  if (!row) {
    const { checkout } = await findProject(context, name);
    if (input.base === 'remote' || checkout !== null) {
      const message = `The ticket needs a path of ${name} that is not on the runner ${input.runner}.`;
      throw invalidRequest(message, 'Leave out the runner: the ticket goes to the one that has the path.');
    }
    throw new SlipwayError({
      code: 'no-checkout',
      message: `The project ${name} was not added from a checkout, so there is no local HEAD to start from.`,
      nextStep: "Start from the remote's target branch, or add the project by the path of a checkout.",
    });
  }
  if (row.lane !== null) context.signals.emit('dispatch');
  context.live.publish({ type: 'ticket', key: row.key });
  if (hasRelations(input)) return describeRelated(context, row);
  return describeTicket(context, { ...row, owner: actor, runs: [] });
}

// This is on the way from a new ticket to its run, so it is one statement and one commit.
export async function insertTicket(db: Transaction, input: NewTicket, actor: Actor, chosenId: string | null) {
  const { project: name, title, body, command, priority, base } = input;
  const agent = input.agent ?? (command ? { command } : null);
  const state = filedState(input.backlog);
  const needs = encodeNeeds({
    project: name,
    ownerId: actor.id,
    agent: agent && agentKindOf(agent),
    labels: input.runnerLabels ?? [],
    runner: input.runner ?? null,
    isLocalBase: base === 'local',
  });
  const tie = Prisma.sql`CASE WHEN ${base === 'local'} THEN "checkoutRunnerId" ELSE "runnerId" END`;
  const rows = await db.$queryRaw<(Omit<TicketRow, 'body'> & Pick<NeedFacts, 'project'>)[]>`
    WITH project AS (
      UPDATE "Project" SET "lastNumber" = "lastNumber" + 1
      WHERE name = ${name} AND NOT "isRemoved" AND (${base === 'remote'} OR checkout IS NOT NULL)
        AND coalesce(${tie} = ${chosenId}::text, true)
      RETURNING id, "keyPrefix" || '-' || "lastNumber" AS key, coalesce(${tie}, ${chosenId}::text) AS "runnerId",
        json_build_object(
          'id', id, 'name', name, 'settings', settings, 'runnerId', "runnerId",
          'repositoryAgent', "repositoryAgent", 'stepAgents', "stepAgents"
        ) AS facts
    ), ticket AS (
      INSERT INTO "Ticket"
        (key, "projectId", title, body, state, priority, agent, base, "runnerId", lane, "createdAt", "updatedAt",
         "ownerId", "wantsPlan", model, needs)
      SELECT key, id, ${title}, ${body}, ${state}::"TicketState", ${priority}::"Priority", ${{ agent }}::jsonb -> 'agent',
        ${base}::"TicketBase", "runnerId", CASE WHEN ${state === 'queued'} THEN coalesce("runnerId", ${ANY_RUNNER}) END,
        now, now, ${actor.id}, ${input.plan ?? null}::boolean, ${input.model ?? null}::text, ${needs}
      FROM project, (SELECT ${new Date()}::timestamp AS now) clock
      RETURNING ${ALL_BUT_BODY}
    ), recorded AS (
      INSERT INTO "StateChange" ("ticketId", at, actor, "to") SELECT id, "createdAt", ${actor.name}, state FROM ticket
    )
    SELECT ticket.*, project.facts AS project FROM ticket, project`;
  return rows.map((row) => ({ ...row, body: storableText(body) }));
}
