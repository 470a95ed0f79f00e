import { slugOf } from '@slipway/contract/branch-name';
import { parseRemote } from '@slipway/contract/remote';

const PREFIX_LETTERS = 4;

/** The repository's own name, in the characters that a project's name may have. */
export function nameFromRemote(remote: string): string {
  const path = (parseRemote(remote)?.path ?? remote).replace(/(?<!\/)\/*(\.git\/*)?$/, '');
  const last = path.slice(path.lastIndexOf('/') + 1);
  return /^[A-Za-z0-9][\w.-]{0,55}$/.test(last) ? last : slugOf(last) || 'project';
}

export function keyPrefixFromName(name: string): string {
  const letters = name.toUpperCase().replace(/^[^A-Z]+|[^A-Z0-9]/g, '');
  return letters.slice(0, PREFIX_LETTERS) || 'T';
}

/** The first of `base`, `base2`, `base3`... that is not taken, with `separator` before the number. */
export function firstFree(base: string, separator: string, taken: readonly string[]): string {
  const used = new Set(taken);
  let candidate = base;
  for (let number = 2; used.has(candidate); number++) candidate = `${base}${separator}${number}`;
  return candidate;
}

/** A server gives the same repository with and without `.git`. On a disk those are two folders. */
export function isSameRemote(a: string, b: string): boolean {
  const plain = (remote: string): string =>
    remote.replace(parseRemote(remote)?.kind === 'path' ? /\/+$/ : /(\.git)?\/*$/, '');
  return plain(a) === plain(b);
}
