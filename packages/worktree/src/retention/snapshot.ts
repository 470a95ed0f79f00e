import { hasCode, SlipwayError } from '@slipway/contract/errors';
import { limits, MEBIBYTE } from '@slipway/contract/limits';
import type { Patches } from '@slipway/contract/retention';
import { commitIdSchema } from '@slipway/contract/work';
import { outputOf } from '@slipway/system/processes';
import { asPath, pathList, type Contents } from './contents.ts';
import type { Inspection } from './inspect.ts';
import type { Idle } from './retention.ts';

// A new index, so that the worktree's own neither hides a file nor changes.
const COMMIT_FILES = `reference=$1 message=$2; shift 2
export GIT_INDEX_FILE=$(mktemp -u)
git read-tree "$reference"
git update-index -z --add --remove --replace --stdin
git commit-tree "$(git write-tree)" -m "$message" "$@"`;

/** The changed and untracked paths, but for included files and those of submodules. */
export function committablePaths(contents: Contents, record: Idle['record']): string[] {
  const included = new Set(record.included.map(asPath));
  const modules = contents.incidental.flatMap((path) => (path.endsWith('/.git') ? [path.slice(0, -4)] : []));
  return [...contents.changed, ...contents.staged, ...contents.untracked].filter(
    (path) => !included.has(path) && !modules.some((folder) => path.startsWith(folder)),
  );
}

type Everything = Pick<Inspection, 'contents' | 'stashes'> & { branches: Array<{ name: string; tip: string }> };

/**
 * Commits the files as they lie, moving no ref. The other unpushed branches and the stashes become further parents,
 * so that one commit carries all the work. Included files are the owner's own, and stay out.
 */
export async function commitEverything({
  active,
  record,
  inspection,
}: Omit<Idle, 'inspection'> & { inspection: Everything }): Promise<string> {
  const { contents, branches, stashes } = inspection;
  if (!contents) throw new Error('The worktree has not been read.');
  const paths = committablePaths(contents, record);
  const others = [
    ...branches.map(({ name, tip }) => ({ name, commit: tip })),
    ...stashes.map(({ subject, commit }) => ({ name: `stash: ${subject}`, commit })),
  ].filter(({ commit }) => commit !== contents.head);
  const parents = [...new Set([contents.head, ...others.map(({ commit }) => commit)])];
  const body = others.map(({ name, commit }) => `\n${commit} ${name}`).join('');
  const message = `Rescue the work of ${record.key}${body && `\n\nFurther parents:${body}`}`;
  const args = [contents.reference, message, ...parents.flatMap((commit) => ['-p', commit])];
  return commitIdSchema.parse(await active.script(COMMIT_FILES, args, { input: pathList(paths) }));
}

/** `git apply` takes each on top of its `base`. */
export async function readPatches(idle: Idle, target: string): Promise<Patches> {
  const { active, inspection } = idle;
  const patches: Patches = [];
  let room = limits.bundleBytes;
  const add = async (name: string, base: string, ...commits: string[]): Promise<void> => {
    const script = `diff() { git diff-tree -r --patch --binary --no-commit-id --no-ext-diff --no-textconv "$@"; }
diff "$1" "$2"
if [ -n "\${3-}" ] && git rev-parse -q --verify "$3" >/dev/null; then diff --root "$3"; fi`;
    const finished = await active.attempt(script, [base, ...commits], { maxBytes: room }).catch(tooLarge);
    outputOf(finished, 'git diff');
    room -= finished.stdout.length;
    patches.push({ name, base, patch: finished.stdout.toString('base64') });
  };
  const forkOf = async (commit: string): Promise<string> =>
    commitIdSchema.parse(await active.script('git merge-base "$1" "$2" || echo "$2"', [commit, target]));

  const head = inspection.contents?.head ?? '';
  await add('work', await forkOf(head), await commitEverything(idle));
  for (const { name, tip } of inspection.branches)
    if (tip !== head) await add(`branch ${name}`, await forkOf(tip), tip);
  // A stash keeps its untracked files in a third parent.
  for (const [index, { commit }] of inspection.stashes.entries()) {
    await add(`stash ${index}`, await forkOf(commit), commit, `${commit}^3`);
  }
  return patches;
}

function tooLarge(error: unknown): never {
  if (!hasCode(error, 'output-too-large')) throw error;
  throw new SlipwayError({
    code: 'patch-too-large',
    message: `The work takes more than ${limits.bundleBytes / MEBIBYTE} MiB as a patch.`,
    nextStep: 'Push it with `slipway worktree rescue`, or pick what counts in `slipway worktree shell`.',
  });
}
