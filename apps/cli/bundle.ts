import { copyFile, rm, writeFile } from 'node:fs/promises';
import { pathToFileURL } from 'node:url';
import { build, type Plugin } from 'rolldown';
import { licenceNotices } from './licence-notices.ts';

const STORE = '../../packages/store';

/** src/start.ts loads the others by these names. */
const PROGRAMS = {
  start: 'src/start.ts',
  main: 'src/main.ts',
  'hook-process': 'src/hook-process.ts',
  'read-command': '@slipway/guard/shell/read-command',
  'runner-process': 'src/host/runner-process.ts',
  'pglite-thread': `${STORE}/src/pglite-thread.ts`,
};

/** BullMQ is handed a client, so its own require never runs. Following it would load ioredis in every process. */
const ioredisOnlyOnDemand: Plugin = {
  name: 'ioredis-only-on-demand',
  resolveId: {
    filter: { id: /^ioredis$/ },
    handler: (_id, _from, { kind }) => (kind === 'require-call' ? false : null),
  },
};

/** As text in a module, Prisma's query compiler would stay in memory twice more. It decodes bytes just as well. */
const queryCompilerAsFile: Plugin = {
  name: 'query-compiler-as-file',
  load: {
    filter: { id: /query_compiler_\w+\.postgresql\.wasm-base64\.mjs$/ },
    async handler(id) {
      const { wasm } = (await import(pathToFileURL(id).href)) as { wasm: string };
      const file = this.emitFile({ type: 'asset', name: 'query-compiler.wasm', source: Buffer.from(wasm, 'base64') });
      return `import { readFileSync } from 'node:fs';
        export const wasm = readFileSync(new URL('${this.getFileName(file)}', import.meta.url));`;
    },
  },
};

/** The shell parser is most of the hook's code, and only a command needs it. The hook cannot wait for an `import()`. */
const shellParserOnDemand: Plugin = {
  name: 'shell-parser-on-demand',
  load: {
    filter: { id: /guard\/src\/shell\/read-command\.ts$/ },
    handler: () => `export const readCommand = (...given) => require('./read-command.cjs').readCommand(...given);`,
  },
};

const librariesOf = (files: string[]): string[] => [
  ...new Set(files.flatMap((file) => /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(file)?.[1] ?? [])),
];

await rm('dist', { recursive: true, force: true });
// Each program is built alone, so that what it always needs is one file. All files share one folder, so that any of
// them finds the rest beside `import.meta.url`.
for (const [name, file] of Object.entries(PROGRAMS)) {
  await build({
    input: { [name]: file },
    platform: 'node',
    transform: { target: 'node20' },
    external: ['pg-native', './read-command.cjs'],
    // PGlite uses it, and names are kept.
    checks: { eval: false },
    makeAbsoluteExternalsRelative: false,
    plugins: [ioredisOnlyOnDemand, queryCompilerAsFile, name === 'hook-process' && shellParserOnDemand],
    // Otherwise every start would load those of Node's modules that only dropped code imports.
    treeshake: { moduleSideEffects: 'no-external' },
    output: {
      dir: 'dist',
      format: 'cjs',
      strict: true,
      entryFileNames: '[name].cjs',
      chunkFileNames: '[name]-[hash].cjs',
      assetFileNames: '[name]-[hash][extname]',
      dynamicImportInCjs: false,
      comments: false,
      postBanner: ({ moduleIds }) => `// Libraries: ${librariesOf(moduleIds).join(' ')}`,
      // V8 keeps each source in memory, and at twice the size if one character needs two bytes.
      minify: { compress: false, mangle: false, codegen: { removeWhitespace: false, asciiOnly: true } },
    },
  });
}
for (const file of ['pglite.wasm', 'pglite.data', 'initdb.wasm']) {
  await copyFile(`${STORE}/node_modules/@electric-sql/pglite/dist/${file}`, `dist/${file}`);
}
for (const file of ['empty-database.tar.gz', 'migrated-database.tar.gz'])
  await copyFile(`${STORE}/gen/${file}`, `dist/${file}`);
await writeFile('dist/THIRD-PARTY-NOTICES.txt', licenceNotices('.'));
