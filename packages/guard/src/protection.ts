import { existsSync } from 'node:fs';
import { mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { SlipwayError } from '@slipway/contract/errors';
import { ifExists, readTextIfExists } from '@slipway/system/files';
import { checkoutOf, resolvePath } from './checkouts.ts';
import { checkoutFiles, checkoutId, guardFolders } from './layout.ts';

/** The primary checkout that a folder is in, or that the worktree it is in belongs to. */
export function primaryAt(folder: string): string {
  const checkout = existsSync(folder) ? checkoutOf(path.resolve(folder)) : undefined;
  if (checkout) return checkout.primary;
  throw new SlipwayError({
    code: 'not-a-checkout',
    message: `${path.resolve(folder)} is not in a git checkout.`,
    nextStep: 'Run this in a checkout, or give the path of one.',
  });
}

export const listCheckoutIds = async (home: string): Promise<string[]> =>
  ((await ifExists(readdir(guardFolders(home).checkouts))) ?? []).sort();

export async function protect(home: string, root: string): Promise<void> {
  const { folder, protection } = checkoutFiles(home, checkoutId(root));
  await mkdir(folder, { recursive: true, mode: 0o700 });
  await writeFile(protection, root);
}

export async function listProtected(home: string): Promise<string[]> {
  const ids = await listCheckoutIds(home);
  const roots = await Promise.all(ids.map((id) => readTextIfExists(checkoutFiles(home, id).protection)));
  return roots.filter((root) => root !== undefined);
}

/** The checkout may be gone. Returns its path. */
export async function unprotect(home: string, folder: string): Promise<string> {
  const given = resolvePath(path.resolve(folder));
  const fileOf = (root: string): string => checkoutFiles(home, checkoutId(root)).protection;
  const root = [given, checkoutOf(given)?.primary ?? given].find((one) => existsSync(fileOf(one)));
  if (!root) {
    const nextStep = 'See the protected checkouts with `slipway guard status`.';
    throw new SlipwayError({ code: 'not-protected', message: `${given} is not protected.`, nextStep });
  }
  await rm(fileOf(root));
  return root;
}
