// A signature is part of a commit's id. So commits are signed in the clone before their first push, and the worktree's
// branches are moved onto the signed ones. From then on the worktree, the remote and a sweep all mean the same ids.
import { realpath } from 'node:fs/promises';
import { homedir } from 'node:os';
import path from 'node:path';
import { messageOf, SlipwayError } from '@slipway/contract/errors';
import { ifExists } from '@slipway/system/files';
import type { Clone } from '../clone/clone.ts';
import type { Git } from '../git.ts';
import type { Worktree } from '../worktree.ts';
import { Refusal } from './refusal.ts';

/** What is left out comes from the git configuration of the runner's owner. */
export interface Signer {
  /** The committer. A code host compares it with the owner of the key. */
  name: string;
  email: string;
  /** An SSH key's file, or an OpenPGP key's id. */
  key?: string;
  format?: 'ssh' | 'openpgp';
}

/** Nobody is there to type a passphrase. */
const SIGNING_TIMEOUT_MS = 30_000;

const signingGit = (git: Git, { name, email, key, format }: Signer, signal: AbortSignal): Git =>
  git.with({
    asOwner: true,
    signal,
    timeoutMs: SIGNING_TIMEOUT_MS,
    config: [...(key ? [`user.signingKey=${key}`] : []), ...(format ? [`gpg.format=${format}`] : [])],
    env: {
      GIT_COMMITTER_NAME: name,
      GIT_COMMITTER_EMAIL: email,
      GIT_AUTHOR_NAME: name,
      GIT_AUTHOR_EMAIL: email,
      SSH_ASKPASS_REQUIRE: 'never',
    },
  });

/** The same tree, author and message on other parents. A signature that it had is left behind. */
async function signCopy(clone: Clone, git: Git, commit: string, signed: ReadonlyMap<string, string>): Promise<string> {
  const { content = Buffer.alloc(0) } = (await clone.objects.read(commit)) ?? {};
  const headersEnd = content.includes('\n\n') ? content.indexOf('\n\n') : content.length;
  const lines = content.toString('utf8', 0, headersEnd).split('\n');
  const all = (header: string): string[] =>
    lines.filter((line) => line.startsWith(`${header} `)).map((line) => line.slice(header.length + 1));
  const [, name, email, date] = /^(.*[\p{L}\d].*) <(.*)> (\d+ [+-]\d{4})$/u.exec(all('author')[0] ?? '') ?? [];
  const parents = all('parent').flatMap((parent) => ['-p', signed.get(parent) ?? parent]);
  try {
    return await git.text(['commit-tree', '-S', ...parents, `${commit}^{tree}`], {
      input: content.subarray(headersEnd + 2),
      config: [`i18n.commitEncoding=${/^[\w-]+$/.exec(all('encoding')[0] ?? '')?.[0] ?? 'UTF-8'}`],
      env: date ? { GIT_AUTHOR_NAME: name, GIT_AUTHOR_EMAIL: email, GIT_AUTHOR_DATE: `@${date}` } : {},
    });
  } catch (error) {
    throw new SlipwayError({
      code: 'signing-failed',
      message: `The project requires signed commits, and this runner could not sign one: ${messageOf(error)}`,
      nextStep:
        "Set `signing` in the runner's runner.yml to a key that needs no passphrase or is loaded in an agent, " +
        'restart the runner, and retry the ticket.',
    });
  }
}

/** Fails unless the runner can sign, with a key that no sandbox sees. `commit` is any that the clone has. */
export async function checkSigner(
  worktree: Worktree,
  signer: Signer,
  commit: string,
  signal: AbortSignal,
): Promise<void> {
  const { clone, sandboxes, hidden } = worktree.active.surroundings;
  const git = signingGit(clone.git, signer, signal);
  const key =
    (await git.optional(['config', 'gpg.format'])) === 'ssh'
      ? (await git.optional(['config', '--path', 'user.signingKey']))?.replace(/\.pub$/, '')
      : (process.env.GNUPGHOME ?? path.join(homedir(), '.gnupg'));
  if (key && path.isAbsolute(key) && sandboxes.shows((await ifExists(realpath(key))) ?? key, hidden())) {
    throw new SlipwayError({
      code: 'signing-key-visible',
      message: `The signing key at ${key} lies in a folder that sandboxes can read.`,
      nextStep: 'Move it to ~/.ssh or another folder of your home that is not mounted, then retry the ticket.',
    });
  }
  await clone.withQuarantine((apart) => signCopy(clone, signingGit(apart, signer, signal), commit, new Map()));
}

// The trees are the same, so the index and the files stay as they are.
const MOVE_BRANCHES = `branch=refs/heads/$1
moves=$(cat)
git update-ref -m 'Signed by Slipway' "$branch" "$3" "$2"
git for-each-ref --format='%(objectname) %(refname)' refs/heads | while read -r id ref; do
  signed=$(sed -n "s/^$id //p" <<<"$moves")
  [ -z "$signed" ] || git update-ref "$ref" "$signed" "$id"
done`;

/** Signs the commits of an admitted `head` that are neither published nor signed before. Resolves to the new head. */
export async function signUnpushed(
  worktree: Worktree,
  {
    head,
    published,
    signer,
    signal,
  }: { head: string; published: readonly string[]; signer: Signer; signal: AbortSignal },
): Promise<string> {
  const { active, record } = worktree;
  const { clone } = active.surroundings;
  const settled = [...published, record.remoteHead, record.signedHead, await worktree.fetchedTip(record.branch)];
  const range = [head, '--not', ...settled.filter((commit) => typeof commit === 'string')];
  const commits = await clone.git.lines(['rev-list', '--ignore-missing', '--topo-order', '--reverse', ...range]);

  const git = signingGit(clone.git, signer, signal);
  const signed = new Map<string, string>();
  for (const commit of commits) signed.set(commit, await signCopy(clone, git, commit, signed));
  const signedHead = signed.get(head);
  if (!signedHead) return head;

  // The worktree only borrows the signed commits.
  await clone.pin(record.key, [head, signedHead]);
  const input = [...signed].map((pair) => `${pair.join(' ')}\n`).join('');
  const { code } = await active.attempt(MOVE_BRANCHES, [record.branch, head, signedHead], { input, signal });
  if (code !== 0) {
    throw new Refusal({
      code: 'work-moved',
      message: `${record.branch} changed while its commits were being signed.`,
      nextStep: 'Let other git commands finish, then push again.',
    });
  }
  await worktree.update({ signedHead });
  return signedHead;
}
