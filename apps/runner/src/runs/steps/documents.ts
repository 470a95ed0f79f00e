import { mkdir, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { gitsWords } from '@slipway/worktree/clone/remote-errors';
import { collectCommittedWork } from '@slipway/worktree/hand-off/collect';
import { Refusal } from '@slipway/worktree/hand-off/refusal';
import { partsOf } from '@slipway/worktree/layout';
import { commitMessageFor } from '../prompt.ts';
import { takeWork, type HandedOff } from '../publish.ts';
import type { WorkingRun } from '../run-context.ts';
import type { Screenshot } from './screenshots.ts';

const STAGED = 'documents';

const COMMIT = `given=$1 folder=./$2
for ((part = \${#folder}; part > 2; part--)); do
  [[ "$folder/" != "\${folder:0:part}/"* ]] || [ ! -L "\${folder:0:part}" ] || { echo "\${folder:2:part-2} is a link" >&2; exit 1; }
done
mkdir -p "$folder"
for file in "$given"/*; do rm -rf "$folder/\${file##*/}"; cp -R "$file" "$folder/"; done
git add --all --force -- "$folder"
git diff --cached --quiet -- "$folder" || git commit -q --no-verify --cleanup=whitespace -F - -- "$folder"`;

/** Commits the files on top of the checked work. Undefined if that failed, which does not hold the work back. */
export async function commitDocuments(
  run: WorkingRun,
  work: HandedOff,
  { folder, texts, screenshots }: { folder: string; texts: Record<string, string>; screenshots: readonly Screenshot[] },
): Promise<HandedOff | undefined> {
  const { worktree, assignment, secrets, transcript, signal } = run;
  const { active } = worktree;
  const staged = path.join(partsOf(active.folder).given, STAGED);
  const giveUp = (cause: string): undefined => {
    transcript.notice('warning', `${folder} was not written. ${cause}`, "The pull request's body has the same.");
  };

  await rm(staged, { recursive: true, force: true });
  await mkdir(screenshots.length > 0 ? path.join(staged, 'screenshots') : staged, { recursive: true });
  await Promise.all([
    ...Object.entries(texts).map(([name, text]) =>
      writeFile(path.join(staged, name), secrets.mask(text).replaceAll('\0', '')),
    ),
    ...screenshots.map(({ name, content }) => writeFile(path.join(staged, 'screenshots', name), content)),
  ]);
  const input = commitMessageFor(
    { ...assignment.ticket, title: 'Record the spec, evidence and walkthrough' },
    run.plan.settings.commitMessage,
  );
  const { code, stderr } = await active
    .attempt(COMMIT, [path.join(active.inside.given, STAGED), folder], { input, signal })
    .finally(() => rm(staged, { recursive: true }));
  if (code !== 0) return giveUp(gitsWords(stderr));
  try {
    return await takeWork(run, await collectCommittedWork(worktree, signal));
  } catch (error) {
    // Such as for a key that the ticket's text quotes, which no agent could mend.
    if (!(error instanceof Refusal)) throw error;
    await active.script('git reset -q --keep "$1"', [work.head], { signal });
    return giveUp(error.message);
  }
}
