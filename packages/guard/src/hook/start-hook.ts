import { mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { Script } from 'node:vm';
import { slipwayHome } from '@slipway/system/home';
import { attempt } from '../checkouts.ts';
import { guardFolders } from '../layout.ts';
import type { runHook } from './run-hook.ts';

/** V8 otherwise leaves out every function that has not run yet. */
function compileWhole(source: string): Buffer {
  const { setFlagsFromString } = process.getBuiltinModule('node:v8');
  setFlagsFromString('--no-lazy');
  const script = new Script(source, { filename: 'whole' });
  setFlagsFromString('--lazy');
  return script.createCachedData();
}

/**
 * Runs the hook's bundle from compiled code that is kept on disk, since compiling it takes twice as long as the rest of
 * a call. Node's own compile cache needs version 22.
 */
export function startHook(bundle: string, args: readonly string[]): void {
  const source = `(function (require, module) {${readFileSync(bundle, 'utf8')}\n})`;
  // V8 tells one source from another only by its length.
  const stamp = Buffer.from(`${process.version} ${bundle} ${statSync(bundle).mtimeMs}\n`);
  const file = guardFolders(slipwayHome()).compiledHook;
  const kept = attempt(() => readFileSync(file));
  const cachedData = kept?.subarray(0, stamp.length).equals(stamp) ? kept.subarray(stamp.length) : undefined;
  const script = new Script(source, { filename: bundle, cachedData });

  const require = (name: string): unknown => process.getBuiltinModule(name);
  const module = { exports: {} as { runHook: typeof runHook } };
  (script.runInThisContext() as (...given: unknown[]) => void)(require, module);
  module.exports.runHook(args);
  // All was written synchronously, and an orderly end would only cost time.
  if (cachedData && !script.cachedDataRejected) process.exit();
  attempt(() => {
    mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    writeFileSync(`${file}.${process.pid}`, Buffer.concat([stamp, compileWhole(source)]), { flush: true });
    renameSync(`${file}.${process.pid}`, file);
  });
}
