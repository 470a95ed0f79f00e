import {
  existsSync,
  lstatSync,
  readdirSync,
  readlinkSync,
  realpathSync,
  statSync,
  type Dirent,
  type Stats,
} from 'node:fs';
import path from 'node:path';
import { isWithin } from '@slipway/system/folders';

export const SYSTEM_FOLDERS = ['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/nix/store'];

export const isSystem = (file: string): boolean => SYSTEM_FOLDERS.some((system) => isWithin(file, system));

/** A PATH may name anything: what is missing, closed to this user or a loop of links counts as not there. */
function unlessUnreachable<Result>(look: () => Result): Result | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}

export const realPath = (file: string): string | undefined =>
  existsSync(file) ? unlessUnreachable(() => realpathSync.native(file)) : undefined;

export const statOf = (file: string): Stats | undefined =>
  unlessUnreachable(() => statSync(file, { throwIfNoEntry: false }));

export const entriesOf = (folder: string): Dirent[] =>
  unlessUnreachable(() => readdirSync(folder, { withFileTypes: true })) ?? [];

export const pathsIn = (folder: string): string[] => entriesOf(folder).map(({ name }) => path.join(folder, name));

export const isLink = (file: string): boolean => unlessUnreachable(() => lstatSync(file).isSymbolicLink()) ?? false;

/** Changes when one of the files is made, written, replaced or removed. */
export const stampOf = (files: readonly string[]): string =>
  files
    .map(statOf)
    .map((entry) => entry && `${entry.ino}:${entry.mtimeMs}`)
    .join();

/** Each link that the kernel follows on the way to an existing file, with where it finally leads. */
export function linksOnTheWay(file: string): Array<[link: string, target: string]> {
  const parent = path.dirname(file);
  if (parent === file) return [];
  const here = path.join(realPath(parent) ?? parent, path.basename(file));
  const target = isLink(here) && realPath(here);
  if (!target) return linksOnTheWay(parent);
  const next = path.resolve(path.dirname(here), readlinkSync(here));
  return [...linksOnTheWay(parent), [here, target], ...linksOnTheWay(next)];
}
