import { existsSync } from 'node:fs';
import { mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { flushToDisk } from '@slipway/system/files';
import { runProgram } from '@slipway/system/processes';
import pg from 'pg';
import { Connection, Multiplexer } from './multiplexer.ts';
import { seedFile, startThread, type DatabaseThread, type Seed } from './thread.ts';

export interface PoolOptions {
  schema?: string;
  /** With false, a commit does not wait for the disk. A crash may undo it, unless a durable commit has followed. */
  durable?: boolean;
}

export interface Embedded {
  createPool(options?: PoolOptions): pg.Pool;
  fsyncCount(): number;
  /** Ends the pools that are still open, once their connections are returned. */
  close(): Promise<void>;
}

/** PostgreSQL in this process, in memory if there is no folder. The caller holds the folder's lock. */
export async function openEmbedded(folder?: string, seed: Seed = 'empty'): Promise<Embedded> {
  const thread = await (folder === undefined ? startThread(undefined) : startInFolder(folder, seed));
  const multiplexer = new Multiplexer(thread);
  const pools = new Set<pg.Pool>();

  return {
    createPool({ schema = 'public', durable = true } = {}) {
      for (const pool of pools) if (pool.ended) pools.delete(pool);
      const settings = `SET search_path TO ${schema}; SET synchronous_commit TO ${durable ? 'on' : 'off'}`;
      const pool = new pg.Pool({
        stream: () => new Connection(multiplexer, settings),
        ssl: false,
        max: 32,
        idleTimeoutMillis: 0,
      });
      // A broken connection also fails its query, and that is where it is reported.
      pool.on('error', () => undefined).on('connect', (client) => client.on('error', () => undefined));
      pools.add(pool);
      return pool;
    },
    fsyncCount: () => thread.fsyncCount(),
    async close() {
      await Promise.all([...pools].filter((pool) => !pool.ending).map((pool) => pool.end()));
      const endTurn = await multiplexer.takeTurn();
      await thread.close().finally(endTurn);
    },
  };
}

/** PGlite takes a half-written folder for a database, so a marker says that the folder has never been whole. */
async function startInFolder(folder: string, seed: Seed): Promise<DatabaseThread> {
  const marker = `${folder}.unfinished`;
  if (existsSync(folder) && !existsSync(marker)) return startThread(folder);

  await writeFile(marker, '');
  await flushToDisk(path.dirname(folder));
  // The tar of a start that was killed may still be writing here. Once the folder is gone, it cannot.
  await rm(folder, { recursive: true, force: true, maxRetries: 20 });
  await mkdir(folder, { mode: 0o700 });
  await runProgram(['tar', '-x', '-z', '--no-same-owner', '-f', seedFile(seed), '-C', folder]);
  await flushTree(folder);
  await rm(marker);
  await flushToDisk(path.dirname(folder));
  return startThread(folder);
}

async function flushTree(folder: string): Promise<void> {
  const names = ['.', ...(await readdir(folder, { recursive: true }))].values();
  const flushNext = async (): Promise<void> => {
    for (const name of names) await flushToDisk(path.join(folder, name));
  };
  await Promise.all(Array.from({ length: 16 }, flushNext));
}
