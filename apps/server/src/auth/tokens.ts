import { createHash, randomBytes } from 'node:crypto';
import { DAY_MS } from '@slipway/contract/retention';
import type { Database, TokenKind } from '@slipway/store/database';

export const ADMIN = 'admin';

export interface Grant {
  kind: TokenKind;
  subject: string;
  expiresAt?: Date;
  /** Sets it apart from the tokens that a person has made and named. */
  name?: null;
}

/** Tokens are long and random, so a fast hash is enough. */
export const hashOf = (token: string): string => createHash('sha256').update(token).digest('hex');

export const randomToken = (): string => randomBytes(32).toString('base64url');

export const inDays = (days: number): Date => new Date(Date.now() + days * DAY_MS);

export async function issueToken(db: Database, grant: Grant): Promise<string> {
  const token = randomToken();
  await db.token.create({ data: { hash: hashOf(token), ...grant } });
  return token;
}

/** Makes this the subject's only token of its kind. */
export async function keepOnlyToken(db: Database, token: string, grant: Grant): Promise<void> {
  const hash = hashOf(token);
  await db.token.deleteMany({ where: { ...grant, hash: { not: hash } } });
  await db.token.createMany({ data: { hash, ...grant }, skipDuplicates: true });
}

export async function subjectOf(db: Database, token: string, kind: TokenKind): Promise<string | undefined> {
  const row = await db.token.findUnique({ where: { hash: hashOf(token) } });
  return row?.kind === kind && (row.expiresAt === null || row.expiresAt > new Date()) ? row.subject : undefined;
}

/** True for only one of any number of callers. */
export async function revokeToken(db: Database, token: string, kind: TokenKind): Promise<boolean> {
  const { count } = await db.token.deleteMany({ where: { hash: hashOf(token), kind } });
  return count === 1;
}

export async function removeExpiredTokens(db: Database): Promise<void> {
  const past = { lt: new Date() };
  await db.token.deleteMany({ where: { expiresAt: past } });
  await db.invitation.deleteMany({ where: { expiresAt: past } });
  await db.signInAttempt.deleteMany({ where: { resetAt: past } });
}
