import childProcess from 'node:child_process';
import fs from 'node:fs/promises';
import { syncBuiltinESMExports } from 'node:module';

/** Calls `onStep` before each change to the disk and each program that this process starts. Returns the undo. */
export function watchSteps(onStep: (name: string) => void): () => void {
  const patch = (owner: object, name: string) => {
    const original = Reflect.get(owner, name) as (...args: unknown[]) => unknown;
    Reflect.set(owner, name, (...args: unknown[]) => (onStep(name), original(...args)));
    return () => Reflect.set(owner, name, original);
  };
  const undo = [...['rename', 'writeFile', 'mkdir', 'rm'].map((name) => patch(fs, name)), patch(childProcess, 'spawn')];
  syncBuiltinESMExports();
  return () => {
    for (const step of undo) step();
    syncBuiltinESMExports();
  };
}
