import type { WorktreeRecord } from '../record.ts';
import { asPath, asText, type Contents } from '../retention/contents.ts';
import { committablePaths } from '../retention/snapshot.ts';
import { INCLUDED, NESTED, TOO_LARGE, type LeftOut } from './screen.ts';

/** Leaves room for small commits, and for the pack's own bytes. */
const FILES_SHARE = 0.75;

/** Takes the smallest first, so that a few large files cost no small one its place. */
export function thoseThatFit(
  paths: readonly string[],
  sizes: ReadonlyMap<string, number>,
  { maxFileBytes, room }: { maxFileBytes: number; room: number },
): { paths: string[]; leftOut: LeftOut[] } {
  const sizeOf = (path: string): number => sizes.get(path) ?? 0;
  const sorted = paths.toSorted((a, b) => sizeOf(a) - sizeOf(b));
  let total = 0;
  const over = sorted.findIndex((path) => sizeOf(path) > maxFileBytes || (total += sizeOf(path)) > room * FILES_SHARE);
  const leftOut = over < 0 ? [] : sorted.splice(over);
  return { paths: sorted, leftOut: leftOut.map((path) => ({ name: asText(path), cause: TOO_LARGE })) };
}

/** What the worktree's own rules ignore is output, not work. */
export function untrackedWork({ untracked, newlyIgnored }: Contents): string[] {
  const ignored = new Set(newlyIgnored);
  return untracked.filter((path) => !ignored.has(path));
}

/** The changed and untracked paths that can move. */
export function changedPaths(contents: Contents, record: WorktreeRecord): { paths: string[]; leftOut: LeftOut[] } {
  const { changed, staged, nested } = contents;
  const included = new Set(record.included.map(asPath));
  const all = [...new Set([...changed, ...staged, ...untrackedWork(contents)])];
  const committable = new Set(committablePaths(contents, record));
  const rest = [...all.filter((path) => !committable.has(path)), ...untrackedWork({ ...contents, untracked: nested })];
  return {
    paths: all.filter((path) => committable.has(path)),
    leftOut: rest.map((path) => ({ name: asText(path), cause: included.has(path) ? INCLUDED : NESTED })),
  };
}
