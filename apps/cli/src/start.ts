// Loads the bundle's CommonJS files from compiled code that is kept on disk, since compiling them takes longer than all
// the rest of a command or a hook call. Node's own compile cache needs version 22.
import { accessSync, constants, existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { Script } from 'node:vm';
import { attempt } from '@slipway/guard/checkouts';
import { slipwayHome } from '@slipway/system/home';

/** Each call of these takes another way through the code, so all of it is compiled, and not only what loading runs. */
const COMPILED_WHOLE = ['main.cjs', 'hook-process.cjs', 'read-command.cjs'];

const loaded = new Map<string, { exports: unknown }>();
const cacheFolder = findCacheFolder();

/** In the package if that is this user's, so that all homes share it. */
function findCacheFolder(): string {
  const root = path.dirname(__dirname);
  const isOwn = attempt(() => {
    accessSync(root, constants.W_OK);
    return statSync(root).uid === process.geteuid?.();
  });
  return path.join(isOwn ? root : slipwayHome(), '.cache', 'compiled');
}

function compileWhole(source: string, filename: string): Script {
  const { setFlagsFromString } = process.getBuiltinModule('node:v8');
  setFlagsFromString('--no-lazy');
  // At the same place, V8 would answer with the script that it has already.
  const script = new Script(source, { filename, columnOffset: 1 });
  setFlagsFromString('--lazy');
  return script;
}

function keep(name: string, stamp: Buffer, compiled: () => Script): void {
  mkdirSync(cacheFolder, { recursive: true, mode: 0o700 });
  const draft = path.join(cacheFolder, `${name}.${process.pid}`);
  // V8 does not notice a file that a crash has torn.
  writeFileSync(draft, Buffer.concat([stamp, compiled().createCachedData()]), { flush: true });
  renameSync(draft, path.join(cacheFolder, name));
  for (const kept of readdirSync(cacheFolder)) {
    const isOfThisBuild = existsSync(path.join(__dirname, kept.replace(/\.\d+$/, '')));
    if (!isOfThisBuild) rmSync(path.join(cacheFolder, kept), { force: true });
  }
}

function load(name: string): unknown {
  const known = loaded.get(name);
  if (known) return known.exports;

  const filename = path.join(__dirname, name);
  // V8 tells one source from another only by its length.
  const { ino, ctimeMs } = statSync(filename);
  const stamp = Buffer.from(`${process.version} ${filename} ${ino} ${ctimeMs}\n`);
  const source = `(function (exports, require, module, __filename, __dirname) {${readFileSync(filename, 'utf8')}\n})`;
  const kept = attempt(() => readFileSync(path.join(cacheFolder, name)));
  const cachedData = kept?.subarray(0, stamp.length).equals(stamp) ? kept.subarray(stamp.length) : undefined;
  const script = new Script(source, { filename, cachedData });
  const isKept = cachedData && !script.cachedDataRejected;
  const isWhole = COMPILED_WHOLE.includes(name);

  const module = { exports: {} };
  loaded.set(name, module);
  // Where nothing can be written, each start compiles.
  if (!isKept && isWhole) attempt(() => keep(name, stamp, () => compileWhole(source, filename)));
  const run = script.runInThisContext() as (...given: unknown[]) => void;
  run.call(module.exports, module.exports, requireInBundle, module, filename, __dirname);
  if (!isKept && !isWhole) attempt(() => keep(name, stamp, () => script));
  return module.exports;
}

const requireInBundle = (id: string): unknown =>
  id.startsWith('./') ? load(id.slice(2)) : (process.getBuiltinModule(id) ?? require(id));

/** Runs one of the programs that bundle.ts names. */
export const start = (program: string): void => void load(`${program}.cjs`);

// As a child process or a thread.
if (require.main === module) start(process.argv[2] ?? '');
