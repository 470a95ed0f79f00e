import type { AuditEntry } from '@slipway/contract/api/people';
import type { RouteRequest, RouteResponse } from '@slipway/contract/api/routes';
import type { Database } from '@slipway/store/database';
import { findPerson } from '../people/change.ts';

export async function readAudit(
  db: Database,
  { limit, cursor, person }: RouteRequest<'GET /audit'>['query'],
): Promise<RouteResponse<'GET /audit'>> {
  const rows = await db.auditEntry.findMany({
    where: {
      ...(cursor && { id: { lt: Number(cursor) } }),
      ...(person && { actorId: (await findPerson(db, person)).id }),
    },
    orderBy: { id: 'desc' },
    take: limit + 1,
  });
  const items = rows
    .slice(0, limit)
    .map((row) => ({ ...row, at: row.at.toISOString(), details: row.details as AuditEntry['details'] }));
  return { items, nextCursor: rows.length > limit ? String(items.at(-1)?.id) : null };
}
