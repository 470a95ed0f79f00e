import type { Database } from '@slipway/store/database';
import { ADMIN, keepOnlyToken } from './tokens.ts';

/** Whoever holds the server's key is the local admin. Its token, unlike those that people make, has no name. */
export async function signInLocalAdmin(db: Database, token: string): Promise<void> {
  await db.person.createMany({ data: { id: ADMIN, name: ADMIN, role: 'admin' }, skipDuplicates: true });
  await keepOnlyToken(db, token, { kind: 'api', subject: ADMIN, name: null });
}
