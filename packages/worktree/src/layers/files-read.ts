import { lstatSync } from 'node:fs';
import path from 'node:path';
import type { RunEvent } from '@slipway/contract/events';
import type { ActiveWorktree } from '../active-worktree.ts';
import { partsOf } from '../layout.ts';
import { surveyCommit } from '../links/survey.ts';
import { ANY_FILE, type Recipe } from './recipe.ts';

const PLAIN_INSTALL =
  /^(npx --yes |corepack )?((npm|pnpm|yarn|bun)(@\S+)? (ci|install)|uv sync|poetry install|cargo fetch|go mod download)( --[\w=-]+)*$/;
const INSTALL_SCRIPT = '"((pre|post)?install|prepare)"[[:space:]]*:';

/** The tracked files that setup read in a draft: those that were accessed after they were written. */
export async function findFilesRead(
  draft: ActiveWorktree,
  { recipe, commit, log }: { recipe: Recipe; commit: string; log: (event: RunEvent) => void },
): Promise<string[]> {
  const { git, objects } = draft.surroundings.clone;
  const wasRead = (file: string): boolean => {
    const entry = lstatSync(path.join(partsOf(draft.folder).tree, file), { bigint: true, throwIfNoEntry: false });
    return entry !== undefined && entry.isFile() && entry.atimeNs > entry.mtimeNs;
  };
  const submodules = (await surveyCommit(objects, commit)).gitlinks.map((link) => link.path);
  // Git has certainly read this one, so it shows whether the file system records reads.
  if (wasRead('.git')) {
    const tracked = await git.fields(['ls-tree', '-r', '-z', '--name-only', commit]);
    // Git reads its own files at every checkout.
    return [
      ...tracked.filter((file) => !/(^|\/)\.(git(attributes|ignore|modules)|lfsconfig)$/.test(file) && wasRead(file)),
      ...submodules,
    ];
  }

  const scripts = await git.optional(['grep', '-l', '-E', INSTALL_SCRIPT, commit, '--', ':(glob)**/package.json']);
  if (!scripts && recipe.run.split('&&').every((command) => PLAIN_INSTALL.test(command.trim()))) return submodules;
  log({
    type: 'notice',
    level: 'warning',
    text: 'This file system does not record which files setup reads (noatime), so every change makes it run again.',
    nextStep: 'Name its input files in `setup.inputs`.',
  });
  return [ANY_FILE];
}
