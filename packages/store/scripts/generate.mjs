// Writes gen/: the Prisma client, the migrations as a module, so that the bundle needs no SQL files, and an empty database.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, copyFileSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { PGlite } from '@electric-sql/pglite';

const store = path.join(import.meta.dirname, '..');
const prisma = path.join(store, '../../prisma');
const cli = createRequire(import.meta.url).resolve('prisma/build/index.js');

execFileSync(process.execPath, [cli, 'generate', '--no-hints', '--schema', path.join(prisma, 'schema.prisma')], {
  cwd: store,
  stdio: 'inherit',
  // `generate` never runs the schema engine, but downloads it unless the variable names a file that exists.
  env: { ...process.env, CHECKPOINT_DISABLE: '1', PRISMA_SCHEMA_ENGINE_BINARY: process.execPath },
});

const migrations = readdirSync(path.join(prisma, 'migrations'))
  .filter((name) => /^\d/.test(name))
  .sort()
  .map((name) => ({ name, sql: readFileSync(path.join(prisma, 'migrations', name, 'migration.sql'), 'utf8') }));
writeFileSync(path.join(store, 'gen/migrations.ts'), `export const migrations = ${JSON.stringify(migrations)};\n`);

// Unpacking this at a first start takes a fraction of the time and memory of initdb. It depends on PGlite alone.
const { dependencies } = JSON.parse(readFileSync(path.join(store, 'package.json'), 'utf8'));
const seed = path.join(store, `node_modules/.cache/empty-database-${dependencies['@electric-sql/pglite']}.tar.gz`);
if (!existsSync(seed)) {
  const database = await PGlite.create();
  const archive = await database.dumpDataDir('gzip');
  await database.close();
  mkdirSync(path.dirname(seed), { recursive: true });
  writeFileSync(`${seed}.new`, Buffer.from(await archive.arrayBuffer()));
  renameSync(`${seed}.new`, seed);
}
copyFileSync(seed, path.join(store, 'gen/empty-database.tar.gz'));
