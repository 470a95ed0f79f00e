// Writes gen/: the Prisma client, and the migrations as a module, so that the bundle needs no SQL files.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';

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
