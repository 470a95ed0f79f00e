/// <reference lib="es2024.string" />
import { PrismaPg } from '@prisma/adapter-pg';
import type pg from 'pg';
import { Prisma, PrismaClient } from '../gen/prisma/client.ts';

export { Prisma };
export type {
  Person as PersonRow,
  Project as ProjectRow,
  Run as RunRow,
  Runner as RunnerRow,
  Secret as SecretRow,
  Ticket as TicketRow,
  TokenKind,
  Delivery as DeliveryRow,
  TrackedIssue as TrackedIssueRow,
  Tracker as TrackerRow,
} from '../gen/prisma/client.ts';

export type Database = PrismaClient;

/** An open transaction blocks the embedded database: use nothing else inside one, and never wait for the network. */
export type Transaction = Prisma.TransactionClient;

export function createDatabase(pool: pg.Pool): Database {
  const client = new PrismaClient({
    adapter: new PrismaPg(pool),
    // Transactions take turns, so a burst makes them wait.
    transactionOptions: { maxWait: 120_000, timeout: 120_000 },
  });
  return client.$extends({
    query: { $allOperations: ({ args, query }) => query(storable(args)) },
  }) as unknown as Database;
}

/** PostgreSQL refuses NUL in text and JSON, and half of a surrogate pair in JSON. Both become U+FFFD. */
export const storableText = (text: string): string => text.toWellFormed().replaceAll('\0', '\uFFFD');

function storable(value: unknown): unknown {
  if (typeof value === 'string') return storableText(value);
  if (Array.isArray(value)) return value.map(storable);
  if (value instanceof Prisma.Sql) return new Prisma.Sql(value.strings, value.values.map(storable));
  if (typeof value !== 'object' || value === null || Object.getPrototypeOf(value) !== Object.prototype) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [storable(key), storable(item)]));
}
