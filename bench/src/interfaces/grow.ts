import { cp } from 'node:fs/promises';
import { openConfiguredStore } from '@slipway/server/operations/open-store';
import { temporaryFolder } from '@slipway/testkit/repositories';
import { fastify } from 'fastify';
import { BODY, TITLES } from '../busy-team/sample-work.ts';

/** What a usual team has, after some months. The scale multiplies each. */
export const USUAL = {
  tickets: { merged: 1600, backlog: 250, failed: 30, needs_input: 20, in_review: 50, queued: 50 },
  bodyCharacters: 1000,
  projects: 5,
  people: 20,
  runners: 10,
  worktrees: 100,
  archives: 300,
  campaigns: 10,
  inFirstCampaign: 50,
  auditEntries: 5000,
  deliveries: 1000,
  destinations: 3,
  notifications: 1000,
  tokens: 5,
  invitations: 5,
};
/** Each runner has a sweep and a sample of its disk for each hour of 30 days. */
const HOURS = 720;
const RUNS_A_TICKET = 2;

export const textOf = (characters: number): string =>
  `${BODY}\n\n`.repeat(Math.ceil(characters / BODY.length)).slice(0, characters);

const quoted = (text: string): string => `'${text.replaceAll("'", "''")}'`;
const upTo = (count: number): string => `generate_series(1, ${count}) n`;
const nextId = (table: string): string => `nextval('"${table}_id_seq"')`;

/** Copies the table's first row that matches, once for each row of `source`, with other values in some columns. */
function copy(table: string, where: string, source: string, values: Record<string, string>): string {
  const pairs = Object.entries(values).map(([column, value]) => `'${column}', ${value}`);
  return `INSERT INTO "${table}" SELECT (copy).* FROM (
    SELECT jsonb_populate_record(original, jsonb_build_object(${pairs.join()})) AS copy FROM "${table}" original, ${source}
    WHERE original.ctid = (SELECT min(ctid) FROM "${table}" WHERE ${where}) OFFSET 0) copies`;
}

function team(scale: number): string[] {
  const { projects, people, runners, campaigns, destinations, tokens, invitations } = USUAL;
  return [
    copy('Project', 'true', upTo(projects * scale - 1), {
      id: nextId('Project'),
      name: `'project-' || n`,
      folder: `'project-' || n`,
      keyPrefix: `'P' || n`,
      remote: `replace(remote, 'shop', 'project-' || n)`,
    }),
    copy('Person', 'true', upTo(people * scale), {
      id: `'person-' || n`,
      name: `'person-' || n`,
      email: `'person-' || n || '@example.com'`,
    }),
    copy('Runner', `name = 'build-01'`, upTo(runners * scale), { id: `'runner-' || n`, name: `'runner-' || n` }),
    `INSERT INTO "Token" (hash, kind, subject)
      SELECT encode(sha256(id::bytea), 'hex'), 'runner', id FROM "Runner" WHERE id = name`,
    copy('Token', `name = 'Release script'`, upTo(tokens * scale), { hash: 'n', id: 'gen_random_uuid()' }),
    copy('Invitation', 'true', upTo(invitations * scale), { hash: 'n', email: `'new-' || n || '@example.com'` }),
    copy('Campaign', 'true', upTo(campaigns * scale - 1), { name: `'campaign-' || n`, branch: `'campaign/' || n` }),
    copy('Tracker', 'true', `(SELECT id FROM "Project" WHERE name <> 'shop') project`, {
      id: 'gen_random_uuid()',
      projectId: 'project.id',
    }),
    copy('Destination', 'true', upTo(destinations * scale - 1), {
      id: nextId('Destination'),
      name: `'destination-' || n`,
      projectId: `2 + n % ${projects * scale - 1}`,
    }),
  ];
}

/** They are spread over the projects, people and runners, and over the last 100 days. */
function tickets(scale: number): string[] {
  const total = Object.values(USUAL.tickets).reduce((sum, count) => sum + count) * scale;
  const copies = `(SELECT * FROM "Ticket" WHERE title <> 'A model' AND "externalKey" IS NULL) ticket`;
  const runner = `'runner-' || 1 + n % ${USUAL.runners * scale}`;
  const at = `ticket."createdAt" + n * interval '10 minutes'`;
  let last = 100;
  const byState = Object.entries(USUAL.tickets).map(([state, count]) => {
    const numbers = `generate_series(${last + 1}, ${(last += count * scale)}) n`;
    const time = `now() - interval '1 hour' - (${total + 100} - n) * interval '100 days' / ${total}`;
    // A fifth belong to the first project at any scale, so that one project grows too.
    const project = `CASE WHEN n % 5 = 0 THEN 1 ELSE 2 + n / 5 % ${USUAL.projects * scale - 1} END`;
    return copy('Ticket', `state = '${state}'`, `${numbers} JOIN "Project" project ON project.id = ${project}`, {
      id: 'n',
      key: `"keyPrefix" || '-' || n`,
      projectId: 'project.id',
      title: `(ARRAY[${TITLES.map(quoted).join()}])[1 + n % ${TITLES.length}]`,
      priority: `CASE WHEN n % 51 = 0 THEN 'urgent' ELSE 'normal' END`,
      ownerId: `'person-' || 1 + n / 7 % ${USUAL.people * scale}`,
      runnerId: `CASE WHEN "hasStarted" THEN ${runner} END`,
      needs: `replace(needs, 'shop', project.name)`,
      createdAt: time,
      updatedAt: time,
    });
  });
  const inCampaign = `"campaignName" = name, "campaignBranch" = campaign.branch FROM "Campaign" campaign`;
  return [
    `UPDATE "Ticket" SET body = ${quoted(textOf(USUAL.bodyCharacters * scale))}`,
    ...byState,
    `SELECT setval('"Ticket_id_seq"', ${last}); UPDATE "Project" SET "lastNumber" = ${last}`,
    copy('Run', 'true', `${copies} JOIN ${upTo(RUNS_A_TICKET)} ON "hasStarted"`, {
      id: `'run-' || ticket.id || '-' || n`,
      ticketId: 'ticket.id',
      runnerId: 'ticket."runnerId"',
      createdAt: at,
      startedAt: at,
      freshAt: `CASE WHEN n = 1 THEN ${at} END`,
      endedAt: `${at} + interval '8 minutes'`,
    }),
    copy('StateChange', 'true', `${copies}, ${upTo(4)}`, {
      id: nextId('StateChange'),
      ticketId: 'ticket.id',
      isUnread: 'null',
    }),
    `UPDATE "Ticket" SET ${inCampaign} WHERE name = 'checkout'
      AND id IN (SELECT id FROM "Ticket" WHERE "projectId" = 1 ORDER BY id DESC LIMIT ${USUAL.inFirstCampaign * scale})`,
    `UPDATE "Ticket" SET ${inCampaign}
      WHERE name = 'campaign-' || id / 50 AND id > 100 AND "Ticket"."projectId" = 1 AND "campaignName" IS NULL`,
    copy('TrackedIssue', 'true', `${copies} JOIN "Tracker" tracker USING ("projectId")`, {
      trackerId: 'tracker.id',
      issueId: 'ticket.key',
      key: 'ticket.key',
      ticketId: 'ticket.id',
      snapshot: 'null',
    }),
    `INSERT INTO "Blocker" ("ticketId", "blockerId", key, title, status, "isExternal", "isFromTracker")
      SELECT ticket.id, blocker.id, blocker.key, blocker.title, 'open', false, false
      FROM "Ticket" ticket JOIN "Ticket" blocker ON blocker.id IN (ticket.id - 5, ticket.id - 15)
      WHERE ticket."campaignName" = 'checkout' AND ticket.state = 'backlog' AND blocker.state = 'backlog'`,
    `INSERT INTO "MonthlyUsage" SELECT to_char(now() AT TIME ZONE 'UTC', 'YYYY-MM'), name, "ownerId", sum("costUsd"), 1e6, 1e7, 1e5
      FROM "Ticket" JOIN "Project" ON "Project".id = "projectId" WHERE "createdAt" > now() - interval '30 days'
      GROUP BY name, "ownerId" ON CONFLICT DO NOTHING`,
  ];
}

function logs(scale: number): string[] {
  const hourly = `(SELECT id, n FROM generate_series(${HOURS - 1}, 1, -1) n, "Runner" WHERE id = name ORDER BY n DESC) runner`;
  const hour = { runnerId: 'runner.id', at: `original.at - n * interval '1 hour'` };
  const worktrees = (isArchive: boolean, count: number, skipped: number): string =>
    copy(
      'Worktree',
      `"isArchive" = ${isArchive}`,
      `(SELECT key, name, ticket."runnerId" FROM "Ticket" ticket JOIN "Project" project ON project.id = "projectId"
        WHERE "hasStarted" ORDER BY ticket.id DESC LIMIT ${count * scale} OFFSET ${skipped * scale}) latest`,
      {
        runnerId: 'latest."runnerId"',
        path: 'key',
        ticket: 'key',
        project: 'name',
        report: `report || jsonb_build_object('ticket', key, 'id', key, 'project', name, 'path', replace(path, ticket, key))`,
      },
    );
  return [
    worktrees(false, USUAL.worktrees, 0),
    worktrees(true, USUAL.archives, USUAL.worktrees),
    copy('DiskSample', 'true', hourly, hour),
    copy('DiskTotal', 'true', upTo(HOURS - 1), { at: `at - n * interval '1 hour'` }),
    // Most sweeps find nothing to remove.
    `UPDATE "Sweep" SET report = report || '{"removed": []}'`,
    copy('Sweep', 'true', hourly, { id: nextId('Sweep'), ...hour }),
    `UPDATE "Sweep" SET report = report || '{"removed": [{"ticket": "SHOP-1", "bytes": 2e8}]}' WHERE id % 23 = 0`,
    copy('AuditEntry', 'true', upTo(USUAL.auditEntries * scale), {
      id: nextId('AuditEntry'),
      actorId: `'person-' || 1 + n % ${USUAL.people * scale}`,
    }),
    copy('Delivery', 'true', upTo(USUAL.deliveries * scale), { id: nextId('Delivery'), identity: 'n' }),
    copy('Notification', 'true', upTo(USUAL.notifications * scale), {
      id: nextId('Notification'),
      destinationId: `1 + n % ${USUAL.destinations * scale}`,
    }),
  ];
}

/** Resolves to a copy of the models' home that holds a whole team's rows. Copying is far quicker than filing each. */
export async function growTeam(models: string, scale: number): Promise<string> {
  const home = await temporaryFolder();
  await cp(models, home, { recursive: true });
  const store = await openConfiguredStore(home, {}, fastify().log, () => Promise.resolve());
  try {
    for (const statement of [...team(scale), ...tickets(scale), ...logs(scale), 'VACUUM ANALYZE']) {
      await store.pool.query(statement);
    }
  } finally {
    await store.close();
  }
  return home;
}
