import { shellQuote } from '@slipway/system/shell';

export const branchFor = (name: string): string => `guard/${name}`;

/** As whole words, so that the worktree `ai` is not carried by `main`. It serves JavaScript and `grep -E` alike. */
const patternFor = (name: string): string => `(^|[/._-])${name.replaceAll('.', '[.]')}($|[/._-])`;

export const carriesName = (branch: string, name: string): boolean => new RegExp(patternFor(name)).test(branch);

export const wrongBranch = (name: string): string =>
  `A commit in the worktree ${name} must be on a branch that carries its name. Go back with \`git switch ${branchFor(name)}\`, or make one with \`git switch -c ${name}-2\`.`;

/** Unlike `pre-commit`, this hook runs for merges and cherry-picks too, and `--no-verify` does not skip it. */
export const TRIPWIRE_HOOK = 'prepare-commit-msg';

export const tripwireScript = (name: string): string => `#!/bin/sh
# A rebase detaches HEAD, and notes the branch that it will move.
branch=$(git symbolic-ref -q HEAD ||
  cat "$(git rev-parse --git-path rebase-merge/head-name)" "$(git rev-parse --git-path rebase-apply/head-name)" 2>/dev/null)
printf '%s\\n' "\${branch#refs/heads/}" | grep -qE ${shellQuote(patternFor(name))} && exit 0
echo ${shellQuote(`Slipway guard: ${wrongBranch(name)}`)} >&2
exit 1
`;
