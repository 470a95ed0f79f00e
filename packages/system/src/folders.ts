import path from 'node:path';
import { capture, runProgram, startProcess } from './processes.ts';

export function isWithin(inner: string, outer: string): boolean {
  return inner === outer || inner.startsWith(outer.endsWith(path.sep) ? outer : outer + path.sep);
}

/** Follows no link. Unlike `fs.rm`, it copes with unreadable folders and with paths past PATH_MAX. */
export async function removeTree(...folders: string[]): Promise<void> {
  const remove = ['nice', 'rm', '-rf', '--', ...folders];
  if ((await capture(startProcess(remove))).code === 0) return;
  await capture(startProcess(['chmod', '-R', 'u+rwX', ...folders]));
  await runProgram(remove);
}

export async function diskUsage(folder: string): Promise<number> {
  // `du` exits with 1 at an unreadable folder, and still prints the total of the rest.
  const { stdout } = await capture(startProcess(['du', '-sk', '--', folder]));
  return (Number.parseInt(stdout.toString(), 10) || 0) * 1024;
}
