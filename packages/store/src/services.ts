import type { BackendFactory, ConnectionOptions } from 'bullmq';
import type pg from 'pg';
import type { Database } from './database.ts';

/** For one BullMQ queue or worker. */
export interface QueueLink {
  options: { connection: ConnectionOptions; prefix?: string };
  backend: BackendFactory;
  end(): Promise<void>;
}

export interface BusOptions {
  serverId: string;
  /** Messages carry credentials, so they are encrypted on their way. */
  seal: (text: string) => string;
  unseal: (sealed: string) => string;
  receive: (message: unknown) => void;
  /** The bus is back after a gap, in which messages may have been lost. */
  onResume: () => void;
}

/** Carries JSON between the servers of one database, at most once. */
export interface Bus {
  /** To one server, or with null to all, perhaps including this one. Rejects if it could not be sent. */
  send(serverId: string | null, message: unknown): Promise<void>;
}

export interface Election {
  resign(): Promise<void>;
}

/** What a server stands on: the embedded database alone, or PostgreSQL and Redis. */
export interface Store {
  db: Database;
  pool: pg.Pool;
  linkQueue(): QueueLink;
  openBus(options: BusOptions): Promise<Bus>;
  /** One server of a database leads at a time. Resolves after the first try. */
  standForElection(onChange: (leads: boolean) => void): Promise<Election>;
  /** Each service by name, with a call that resolves if it answers. */
  probes: Record<string, () => Promise<unknown>>;
  close(): Promise<void>;
}
