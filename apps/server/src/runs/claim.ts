import { toProblem } from '@slipway/contract/errors';
import type { Assignment, Lease } from '@slipway/contract/runner-protocol';
import type { ProjectSettings } from '@slipway/contract/settings';
import type { Database } from '@slipway/store/database';
import { ASSIGNED_CAMPAIGN } from '../campaigns/assigned.ts';
import type { Context } from '../context.ts';
import { mismatchOf } from '../dispatch/eligibility.ts';
import { decodeNeeds } from '../dispatch/needs.ts';
import { accessTo } from '../projects/access.ts';
import type { ProjectWithSecrets } from '../projects/view.ts';
import { askToStop } from '../tickets/change.ts';
import { CLAIM } from '../tickets/transitions.ts';
import { failedOutcome, finishRun } from './finish.ts';
import { releaseRun } from './move.ts';

type Claim = Omit<Assignment, 'project'> & { project: ProjectWithSecrets; stopping: boolean; needs: string };

export async function claimRun(context: Context, runnerId: string, lease: Lease): Promise<Assignment | null> {
  const [claim] = await markStarted(context.db, runnerId, lease);
  if (!claim) return null;
  const { stopping, project, needs, ...assignment } = claim;
  const labels = [...decodeNeeds(needs).labels, ...((project.settings as ProjectSettings).runnerLabels ?? [])];
  const ticket = { ...claim.ticket, labels };
  // Its owner may have changed their mind since the dispatch.
  const member = context.roster.find(runnerId);
  if (!member || member.slots === 0 || mismatchOf(member, { project: project.name, owner: ticket.owner, labels })) {
    await releaseRun(context, runnerId, lease, 'no longer takes this ticket');
    return null;
  }
  context.live.publish({ type: 'ticket', key: claim.ticket.key }, { type: 'runners' });
  // A repeated claim of a cancelled run is still answered, since only the runner's report frees its slot.
  if (stopping) askToStop(context, { id: lease.runId, attempt: lease.attempt, runnerId });
  try {
    return { ...assignment, ticket, project: await accessTo(context, project, runnerId) };
  } catch (error) {
    await finishRun(context, runnerId, lease, failedOutcome(toProblem(error)));
    return null;
  }
}

// This is on the way from a new ticket to its run, so it is one statement and one commit.
export function markStarted(db: Database, runnerId: string, { runId, attempt }: Lease): Promise<Claim[]> {
  const now = new Date();
  return db.$queryRaw<Claim[]>`
    WITH ticket AS (
      SELECT * FROM "Ticket" WHERE id = (SELECT "ticketId" FROM "Run" WHERE id = ${runId}) FOR NO KEY UPDATE
    ), run AS (
      UPDATE "Run" run SET state = 'running', "startedAt" = coalesce("startedAt", ${now}::timestamp)
      FROM ticket
      WHERE run.id = ${runId} AND run."ticketId" = ticket.id AND attempt = ${attempt}::bigint
        AND run."runnerId" = ${runnerId} AND run.state <> 'ended'
      RETURNING run.*, (SELECT state = 'queued' FROM "Run" WHERE id = ${runId}) AS "isFirstClaim"
    ), moved AS (
      UPDATE "Ticket" moved
      SET state = ${CLAIM.to}::"TicketState", "runnerId" = run."runnerId", "hasStarted" = true, "updatedAt" = ${now}
      FROM run WHERE moved.id = run."ticketId" AND moved.state = ${CLAIM.from}::"TicketState" AND NOT run.stopping
      RETURNING moved.id, moved.state, moved."updatedAt"
    ), recorded AS (
      INSERT INTO "StateChange" ("ticketId", at, actor, "from", "to")
      SELECT moved.id, "updatedAt", 'runner ' || name, ${CLAIM.from}::"TicketState", state
      FROM moved, "Runner" runner WHERE runner.id = ${runnerId}
    ), delivered AS (
      -- Only a first claim counts as delivery: a runner that is already at work may repeat it and ignore the answer.
      UPDATE "Message" message SET state = 'delivered' FROM run
      WHERE message."ticketId" = run."ticketId" AND message.state = 'undelivered'
        AND run."isFirstClaim" AND NOT run."publishOnly"
        -- A run that goes on with earlier work skips an agent that had already answered.
        AND run.losses = 0 AND (SELECT "firstRunId" FROM ticket) IS NULL
    )
    SELECT run.reason::text, run.slot, run."publishOnly", run.stopping, ticket.needs,
      coalesce(ticket."firstRunId", run.id) AS "firstRunId",
      EXISTS (SELECT FROM "Person" WHERE id = ticket."ownerId" AND "budgetUsd" IS NOT NULL) AS "ownerHasBudget",
      (extract(epoch FROM ${now}::timestamp - ticket."updatedAt") * 1000)::float8 AS "waitedMs",
      json_build_object(
        'key', key, 'externalKey', "externalKey", 'title', title, 'body', body, 'agent', ticket.agent, 'model', model, 'base', base, 'branch', branch,
        'reviewedHead', "reviewedHead", 'approved', approved, 'wantsPlan', "wantsPlan",
        'owner', (SELECT json_build_object('id', id, 'name', name) FROM "Person" WHERE id = ticket."ownerId")
      ) AS ticket,
      ${ASSIGNED_CAMPAIGN} AS campaign,
      (SELECT json_build_object('id', id, 'origin', origin) FROM "Checkpoint"
        WHERE "ticketId" = ticket.id AND "isWhole") AS checkpoint,
      (SELECT to_jsonb(project) || jsonb_build_object(
        'secrets', (SELECT coalesce(jsonb_agg(secret), '[]') FROM "Secret" secret WHERE "projectId" = project.id)
      ) FROM "Project" project WHERE id = ticket."projectId") AS project,
      (SELECT to_json(dossier) FROM "Dossier" dossier WHERE "ticketId" = ticket.id) AS dossier,
      (SELECT coalesce(json_agg(json_build_object(
        'id', id, 'reason', reason, 'text', text, 'place', place, 'fresh', state <> 'answered'
      ) ORDER BY id), '[]') FROM "Message" WHERE "ticketId" = ticket.id) AS messages
    FROM run, ticket`;
}
