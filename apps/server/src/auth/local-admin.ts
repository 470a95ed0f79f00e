import type { Database } from '@slipway/store/database';
import { ADMIN, hashOf } from './tokens.ts';

/** Whoever holds the server's key is the local admin. Its token, unlike those that people make, has no name. */
export async function signInLocalAdmin(db: Database, token: string): Promise<void> {
  const hash = hashOf(token);
  const grant = { kind: 'api', subject: ADMIN, name: null } as const;
  await db.person.createMany({ data: { id: ADMIN, name: ADMIN, role: 'admin' }, skipDuplicates: true });
  await db.token.deleteMany({ where: { ...grant, hash: { not: hash } } });
  await db.token.createMany({ data: { hash, ...grant }, skipDuplicates: true });
}
