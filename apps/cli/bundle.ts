import { copyFile, rm, writeFile } from 'node:fs/promises';
import { build } from 'esbuild';
import { licenceNotices } from './licence-notices.ts';

const STORE = '../../packages/store';

await rm('dist', { recursive: true, force: true });
// Entries and chunks share one folder, so that any of them finds the rest beside `import.meta.url`.
await build({
  entryPoints: {
    main: 'src/main.ts',
    'runner-process': 'src/host/runner-process.ts',
    'pglite-thread': `${STORE}/src/pglite-thread.ts`,
  },
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  external: ['pg-native'],
  plugins: [
    {
      // BullMQ is handed a client, so its own require never runs. Following it would load ioredis in every process.
      name: 'ioredis-only-on-demand',
      setup: (bundler) =>
        bundler.onResolve({ filter: /^ioredis$/ }, ({ kind }) => (kind === 'require-call' ? { external: true } : null)),
    },
  ],
  // Bundled CommonJS packages require Node's own modules.
  banner: { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);" },
});
await build({
  entryPoints: { 'start-hook': '@slipway/guard/hook/start-hook', 'run-hook': '@slipway/guard/hook/run-hook' },
  outdir: 'dist',
  outExtension: { '.js': '.cjs' },
  bundle: true,
  minify: true,
  platform: 'node',
  target: 'node20',
  plugins: [
    {
      // Otherwise every hook call would load those of Node's modules that only dropped code imports.
      name: 'drop-unused-builtins',
      setup: (bundler) => bundler.onResolve({ filter: /^node:/ }, () => ({ external: true, sideEffects: false })),
    },
  ],
});
for (const file of ['pglite.wasm', 'pglite.data', 'initdb.wasm']) {
  await copyFile(`${STORE}/node_modules/@electric-sql/pglite/dist/${file}`, `dist/${file}`);
}
await copyFile(`${STORE}/gen/empty-database.tar.gz`, 'dist/empty-database.tar.gz');
await writeFile('dist/THIRD-PARTY-NOTICES.txt', licenceNotices('.'));
