import { toProblem } from '@slipway/contract/errors';
import type { Assignment, Lease } from '@slipway/contract/runner-protocol';
import type { Database } from '@slipway/store/database';
import type { Context } from '../context.ts';
import { accessTo } from '../projects/access.ts';
import type { ProjectWithSecrets } from '../projects/view.ts';
import { askToStop } from '../tickets/change.ts';
import { CLAIM } from '../tickets/transitions.ts';
import { failedOutcome, finishRun } from './finish.ts';

type Claim = Omit<Assignment, 'project'> & { project: ProjectWithSecrets; stopping: boolean };

export async function claimRun(context: Context, runnerId: string, lease: Lease): Promise<Assignment | null> {
  const [claim] = await markStarted(context.db, runnerId, lease);
  if (!claim) return null;
  const { stopping, project, ...assignment } = claim;
  context.live.publish({ type: 'ticket', key: claim.ticket.key }, { type: 'runners' });
  // A repeated claim of a cancelled run is still answered, since only the runner's report frees its slot.
  if (stopping) askToStop(context, { id: lease.runId, attempt: lease.attempt, runnerId });
  try {
    return { ...assignment, project: await accessTo(context, project, runnerId) };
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
    )
    SELECT run.reason::text, run.slot, run."publishOnly", run.stopping,
      json_build_object(
        'key', key, 'title', title, 'body', body, 'agent', agent, 'base', base, 'branch', branch,
        'reviewedHead', "reviewedHead", 'approved', approved
      ) AS ticket,
      (SELECT json_build_object('id', id, 'origin', origin) FROM "Checkpoint"
        WHERE "ticketId" = ticket.id AND "isWhole") AS checkpoint,
      (SELECT to_jsonb(project) || jsonb_build_object(
        'secrets', (SELECT coalesce(jsonb_agg(secret), '[]') FROM "Secret" secret WHERE "projectId" = project.id)
      ) FROM "Project" project WHERE id = ticket."projectId") AS project,
      (SELECT coalesce(json_agg(json_build_object('text', text, 'fresh', state <> 'answered') ORDER BY id), '[]')
        FROM "Message" WHERE "ticketId" = ticket.id) AS messages
    FROM run, ticket`;
}
