// `new-migration NAME` writes the SQL that takes the last migrated schema to the present one. `--check` fails if
// there is any. It uses Prisma's WASM engine, because Prisma's CLI would download a native one.
import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { PrismaPg } from '@prisma/adapter-pg';
import { bindMigrationAwareSqlAdapterFactory } from '@prisma/driver-adapter-utils';
import * as bindings from '@prisma/schema-engine-wasm/schema_engine_bg';
import { openEmbedded } from '../src/embedded.ts';

const prisma = path.join(import.meta.dirname, '../../../prisma');
const schema = path.join(prisma, 'schema.prisma');
const snapshot = path.join(prisma, 'last-migrated.snapshot');
const datamodel = (file) => ({ tag: 'schemaDatamodel', files: [{ path: file, content: readFileSync(file, 'utf8') }] });

async function missingSql() {
  const wasm = createRequire(import.meta.url)
    .resolve('@prisma/schema-engine-wasm')
    .replace(/\.js$/, '_bg.wasm');
  const { instance } = await WebAssembly.instantiate(readFileSync(wasm), { './schema_engine_bg.js': bindings });
  bindings.__wbg_set_wasm(instance.exports);
  instance.exports.__wbindgen_start();

  const embedded = await openEmbedded();
  try {
    const engine = await bindings.SchemaEngine.new(
      { datamodels: [[schema, readFileSync(schema, 'utf8')]] },
      () => {},
      bindMigrationAwareSqlAdapterFactory(new PrismaPg(embedded.createPool())),
    );
    const { stdout, exitCode } = await engine.diff({
      from: existsSync(snapshot) ? datamodel(snapshot) : { tag: 'empty' },
      to: datamodel(schema),
      script: true,
      exitCode: true,
      filters: { externalTables: [], externalEnums: [] },
    });
    return exitCode === 0 ? undefined : stdout;
  } finally {
    await embedded.close();
  }
}

const [name = ''] = process.argv.slice(2);
if (!/^(--check|\w+)$/.test(name)) {
  console.error('Give the migration a name of letters, digits and "_", or pass --check.');
  process.exit(2);
}

const sql = await missingSql();
if (!sql) {
  console.log('The migrations match the schema.');
} else if (name === '--check') {
  console.error(
    `${sql}\nThe schema has changes with no migration. Run \`pnpm --filter @slipway/store new-migration NAME\`.`,
  );
  process.exitCode = 1;
} else {
  const folder = path.join(prisma, 'migrations', `${new Date().toISOString().replace(/\D/g, '').slice(0, 14)}_${name}`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(path.join(folder, 'migration.sql'), sql);
  copyFileSync(schema, snapshot);
  console.log(`Wrote ${folder}. Review it: a rename comes out as a drop and an add.`);
}
