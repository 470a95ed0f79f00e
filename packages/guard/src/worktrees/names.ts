import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { SlipwayError } from '@slipway/contract/errors';
import { limits } from '@slipway/contract/limits';
import { placeOf } from '@slipway/worktree/record';
import { readArchives } from '@slipway/worktree/retention/archives';
import { checkoutOf } from '../checkouts.ts';
import { SLOT } from '../layout.ts';
import { primaryAt } from '../protection.ts';
import { foldersOf } from './guard-project.ts';
import { listPrimaries } from './remote.ts';

export const inventName = (): string => `work-${randomBytes(3).toString('hex')}`;

/** It names a folder and ends a branch's name. */
export function checkName(name: string): string {
  const isValid = /^[a-zA-Z0-9][\w.-]*$/.test(name) && !/\.(\.|$|lock$)/.test(name);
  if (isValid && name.length <= limits.worktreeNameCharacters) return name;
  throw new SlipwayError({
    code: 'invalid-name',
    message: `${JSON.stringify(name.slice(0, 100))} cannot name a worktree.`,
    nextStep: `Use up to ${limits.worktreeNameCharacters} letters, digits, dashes, underscores and dots, as in fix-login.`,
  });
}

/** The checkout that has a worktree, or a removed one, of this name: the one given, else this one, else the only one. */
export async function primaryWith(
  home: string,
  name: string,
  repo?: string,
  { isRemoved = false } = {},
): Promise<string> {
  checkName(name);
  const found: string[] = [];
  const known = await listPrimaries(home);
  for (const primary of repo === undefined ? known : [known.includes(repo) ? repo : primaryAt(repo)]) {
    const folders = foldersOf(home, primary);
    const has = isRemoved
      ? (await readArchives(folders, name)).archives.length > 0
      : existsSync(placeOf(folders, SLOT, name).folder);
    if (has) found.push(primary);
  }
  const here = checkoutOf(process.cwd())?.primary;
  const chosen = found.length === 1 ? found[0] : found.find((primary) => primary === here);
  if (chosen) return chosen;
  if (found.length > 0) {
    const message = `Several checkouts have a worktree called ${name}: ${found.join(', ')}.`;
    throw new SlipwayError({ code: 'ambiguous-name', message, nextStep: 'Choose one with `--repo PATH`.' });
  }
  throw new SlipwayError({
    code: isRemoved ? 'no-archive' : 'no-worktree',
    message: `The guard has no ${isRemoved ? 'removed ' : ''}worktree called ${name}.`,
    nextStep: 'See `slipway guard list`, and `slipway guard list --removed` for those that can be restored.',
  });
}
