import { MEBIBYTE } from '@slipway/contract/limits';
import type { KnownSecrets } from '@slipway/system/secrets';
import type { Git } from '../git.ts';
import { Refusal } from './refusal.ts';
import { findSecrets } from './secret-scan.ts';
import { GITLINK_MODE, listUnpushed, type NewContent, type Unpushed } from './unpushed.ts';

export interface HandOffPolicy {
  maxFileMb: number;
  secrets: KnownSecrets;
  /** Paths copied from the primary checkout. */
  included: readonly string[];
  /** Fingerprints of the findings that a person has waived. */
  waived: readonly string[];
}

const REWRITE =
  'A later commit that removes it is not enough: rewrite the unpushed commits (`git commit --amend`, or `git reset --soft` and commit again).';

const where = ({ path, commit }: NewContent): string => `${path} (commit ${commit.slice(0, 8)})`;

async function refuseNestedRepositories(git: Git, contents: readonly NewContent[]): Promise<void> {
  for (const content of contents.filter(({ mode }) => mode === GITLINK_MODE)) {
    const { stdout } = await git.attempt([
      'config',
      '--no-includes',
      '-z',
      '--blob',
      `${content.commit}:.gitmodules`,
      '--get-regexp',
      '^submodule\\..*\\.path$',
    ]);
    if (
      stdout
        .toString()
        .split('\0')
        .some((entry) => entry.endsWith(`\n${content.path}`))
    )
      continue;
    throw new Refusal({
      code: 'nested-repository',
      message: `${where(content)} is a git repository of its own, so its files would be missing from the branch.`,
      nextStep: `Run \`git rm --cached\` on it, then delete its .git to commit its files, or move it away. ${REWRITE}`,
    });
  }
}

export async function readSizes(git: Git, { commits, contents }: Unpushed): Promise<Map<string, number>> {
  const ids = [...commits, ...contents.filter(({ isNewBlob }) => isNewBlob).map(({ id }) => id)];
  const sizes = await git.lines(['cat-file', '--buffer', '--batch-check=%(objectsize)'], {
    input: `${ids.join('\n')}\n`,
  });
  return new Map(ids.map((id, index) => [id, Number(sizes[index])]));
}

function refuseLargeObjects({ contents }: Unpushed, sizes: ReadonlyMap<string, number>, maxFileMb: number): void {
  for (const [id, bytes] of sizes) {
    if (bytes <= maxFileMb * MEBIBYTE) continue;
    const file = contents.find((content) => content.id === id);
    throw new Refusal({
      code: 'file-too-large',
      message: `${file ? where(file) : `The message of commit ${id.slice(0, 8)}`} has ${(bytes / MEBIBYTE).toFixed(1)} MiB, and the limit is ${maxFileMb} MiB (the setting limits.fileMb).`,
      nextStep: `Leave it out, or track it with Git LFS. ${REWRITE}`,
    });
  }
}

/** Throws a Refusal unless every commit that a push would publish is fit for it. Returns those commits. */
export async function enforcePolicy(
  git: Git,
  range: { head: string; published: readonly string[] },
  policy: HandOffPolicy,
): Promise<string[]> {
  const unpushed = await listUnpushed(git, range.head, range.published);
  const { commits, contents } = unpushed;
  if (commits.length === 0) return commits;

  const includedPaths = new Set(policy.included);
  const included = contents.find(({ path, before }) => before.length === 0 && includedPaths.has(path));
  if (included) {
    throw new Refusal({
      code: 'included-file',
      message: `${where(included)} was copied from a person's checkout, and must never be committed.`,
      nextStep: `Run \`git rm --cached\` on it. ${REWRITE}`,
    });
  }
  await refuseNestedRepositories(git, contents);
  const sizes = await readSizes(git, unpushed);
  refuseLargeObjects(unpushed, sizes, policy.maxFileMb);

  const findings = (await findSecrets(git, unpushed, sizes, policy.secrets)).filter(
    ({ fingerprint }) => !policy.waived.includes(fingerprint),
  );
  if (findings.length === 0) return commits;
  throw new Refusal(
    {
      code: 'secret-in-commit',
      message: `The commits hold a secret. ${findings
        .slice(0, 10)
        .map(({ detail }) => detail)
        .join(' ')}`,
      nextStep: `Take it out. ${REWRITE} If it is no real secret, a person can waive it with \`slipway ticket approve\`.`,
    },
    findings,
  );
}
