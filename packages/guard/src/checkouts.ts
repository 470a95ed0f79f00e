import { existsSync, lstatSync, readFileSync, readlinkSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { checkoutFiles, checkoutId, guardRecordFile, type GuardRecord } from './layout.ts';

/** A folder of files that git tracks together. */
export interface Checkout {
  root: string;
  /** `linked` is a `git worktree`. `unready` is a guard worktree whose provisioning has not succeeded. */
  kind: 'primary' | 'linked' | 'worktree' | 'unready';
  /** The primary checkout that it belongs to, which may be itself. */
  primary: string;
}

const MAX_LINKS = 40;

export function attempt<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** Where the kernel would end up, even if the file and its folders are new, or it is a link to a missing file. */
export function resolvePath(file: string, links = 0): string {
  const existing = attempt(() => realpathSync.native(file));
  if (existing) return existing;
  const folder = resolvePath(path.dirname(file), links);
  const entry = path.join(folder, path.basename(file));
  const target = attempt(() => readlinkSync(entry));
  if (target === undefined) return entry;
  if (links >= MAX_LINKS) throw new Error(`${file} is a loop of symbolic links.`);
  return resolvePath(path.isAbsolute(target) ? target : `${folder}/${target}`, links + 1);
}

export const readGuardRecord = (worktreeFolder: string): GuardRecord | undefined =>
  attempt(() => JSON.parse(readFileSync(guardRecordFile(worktreeFolder), 'utf8')) as GuardRecord);

function pathIn(file: string, prefix = ''): string | undefined {
  const text = attempt(() => readFileSync(file, 'utf8'));
  return text && path.resolve(path.dirname(file), text.slice(prefix.length).trim());
}

function checkoutAt(root: string): Checkout | undefined {
  const link = path.join(root, '.git');
  const entry = attempt(() => lstatSync(link, { throwIfNoEntry: false }));
  if (!entry) return undefined;
  const own: Checkout = { root, kind: 'primary', primary: root };
  if (!entry.isFile()) return own;

  const record = path.basename(root) === 'tree' ? readGuardRecord(path.dirname(root)) : undefined;
  if (record) return { root, kind: record.isReady ? 'worktree' : 'unready', primary: record.primary };
  const gitFolder = pathIn(link, 'gitdir:');
  const common = gitFolder && pathIn(path.join(gitFolder, 'commondir'));
  if (common && path.basename(common) === '.git')
    return { root, kind: 'linked', primary: resolvePath(path.dirname(common)) };
  // A submodule's files are part of the checkout around it.
  return (!common && gitFolder?.includes('/modules/') && findCheckout(path.dirname(root))) || own;
}

/** Walks up from a resolved path to the nearest `.git`. */
export function findCheckout(resolved: string): Checkout | undefined {
  for (let folder = resolved; ; folder = path.dirname(folder)) {
    const checkout = checkoutAt(folder);
    if (checkout || folder === path.dirname(folder)) return checkout;
  }
}

export const checkoutOf = (file: string): Checkout | undefined => findCheckout(resolvePath(file));

export const isProtected = (home: string, root: string): boolean =>
  existsSync(checkoutFiles(home, checkoutId(root)).protection);

export const worktreeName = ({ root }: Pick<Checkout, 'root'>): string => path.basename(path.dirname(root));
