// Writes the archives that a new embedded database starts from. Unpacking one takes a fraction of the time and memory
// of initdb and the migrations.
import { execFileSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import manifest from '../package.json' with { type: 'json' };
import { openEmbedded } from '../src/embedded.ts';
import { migrateWithQueues } from '../src/store.ts';
import { seedFile } from '../src/thread.ts';

/** `make` must shut the database down, or each first start would begin with a recovery. */
async function archive(file, make) {
  const scratch = mkdtempSync(path.join(tmpdir(), 'slipway-seed-'));
  try {
    const folder = path.join(scratch, 'database');
    await make(folder);
    mkdirSync(path.dirname(file), { recursive: true });
    execFileSync('tar', ['-c', '-z', '-f', `${file}.new`, '-C', folder, '.']);
    renameSync(`${file}.new`, file);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

async function makeEmpty(folder) {
  mkdirSync(folder, { mode: 0o700 });
  const database = await PGlite.create(folder);
  // They are two thirds of the files, and no second database is ever made.
  for (const template of ['template0', 'template1']) {
    await database.exec(`ALTER DATABASE ${template} IS_TEMPLATE false`);
    await database.exec(`DROP DATABASE ${template}`);
  }
  await database.close();
}

async function makeMigrated(folder) {
  const embedded = await openEmbedded(folder, 'empty');
  await migrateWithQueues(embedded.createPool()).finally(() => embedded.close());
}

// The empty one depends on PGlite alone.
const version = manifest.dependencies['@electric-sql/pglite'];
const cached = path.join(import.meta.dirname, `../node_modules/.cache/empty-${version}.tar.gz`);
if (!existsSync(cached)) await archive(cached, makeEmpty);
copyFileSync(cached, seedFile('empty'));
await archive(seedFile('migrated'), makeMigrated);
