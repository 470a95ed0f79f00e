import { SlipwayError } from '@slipway/contract/errors';
import type { Git } from '../git.ts';
import { readConfigAt } from './blob-config.ts';

export interface Declaration {
  name: string;
  url: string;
  /** `update = none`: the repository asks that it be left empty. */
  isSkipped: boolean;
}

/** By path. Like git, this ignores a name that would lead out of the git folder. */
export async function readDeclarations(git: Git, commit: string): Promise<Map<string, Declaration>> {
  const config = await readConfigAt(git, commit, '.gitmodules');
  const declarations = new Map<string, Declaration>();
  for (const [key, path] of config) {
    const [, name] = /^submodule\.(.+)\.path$/.exec(key) ?? [];
    const url = config.get(`submodule.${name}.url`);
    if (!name || !url || name.split(/[/\\]/).includes('..')) continue;
    const isSkipped = config.get(`submodule.${name}.update`) === 'none';
    declarations.set(path.replace(/\/$/, ''), { name, url, isSkipped });
  }
  return declarations;
}

export const missingCommitError = (path: string, commit: string, remote: string): SlipwayError =>
  new SlipwayError({
    code: 'submodule-commit-missing',
    message: `The submodule ${path} is at ${commit.slice(0, 12)}, a commit that ${remote} does not have.`,
    nextStep: 'Have its author push that commit there, or point the submodule at one that is there. Then retry.',
  });
