import { realpath } from 'node:fs/promises';
import { homedir } from 'node:os';
import path from 'node:path';
import { messageOf, SlipwayError } from '@slipway/contract/errors';
import { ifExists } from '@slipway/system/files';
import type { Git } from '../git.ts';
import type { Worktree } from '../worktree.ts';
import { readCommit, type Commit } from './commit.ts';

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

export const signingGit = (git: Git, { name, email, key, format }: Signer, signal: AbortSignal): Git =>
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

/** Writes the commit with the signer as its committer. `git` is a `signingGit`. */
export async function signCommit(git: Git, { tree, parents, others, message }: Commit): Promise<string> {
  const headers = Buffer.from(others.join('\n'), 'latin1').toString();
  const [, name, email, date] = /^author (?=[^<\n]*[\p{L}\d])([^<\n]*) <(.*)> (\d+ [+-]\d{4})$/mu.exec(headers) ?? [];
  try {
    return await git.text(['commit-tree', '-S', ...parents.flatMap((parent) => ['-p', parent]), tree], {
      input: message,
      config: [`i18n.commitEncoding=${/^encoding ([\w-]+)$/m.exec(headers)?.[1] ?? 'UTF-8'}`],
      env: date ? { GIT_AUTHOR_NAME: name, GIT_AUTHOR_EMAIL: email, GIT_AUTHOR_DATE: `@${date}` } : {},
    });
  } catch (error) {
    throw new SlipwayError(
      {
        code: 'signing-failed',
        message: `The project requires signed commits, and this runner could not sign one: ${messageOf(error)}`,
        nextStep:
          "Set `signing` in the runner's runner.yml to a key that needs no passphrase or is loaded in an agent, " +
          'restart the runner, and retry the ticket.',
      },
      { cause: error },
    );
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
  const sample = await readCommit(clone, commit);
  await clone.withQuarantine((apart) => signCommit(signingGit(apart, signer, signal), sample));
}
