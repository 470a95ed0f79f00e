import { spawn } from 'node:child_process';
import { chmodSync, mkdtempSync, realpathSync } from 'node:fs';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { execa } from 'execa';

/** Contents by relative path. Null deletes the file. */
export type Files = Record<string, string | null>;

export interface TestRemote {
  /** A bare repository with the branch `main`. */
  remote: string;
  /** A person's checkout, whose `origin` is the remote. */
  checkout: string;
  /** Commits in the checkout on top of the remote's `main`, pushes there, and returns the commit's id. */
  push: (files: Files, message?: string) => Promise<string>;
}

let root: string | undefined;

function createRoot(): string {
  const folder = mkdtempSync(path.join(realpathSync(tmpdir()), 'slipway-test-'));
  // A test that starts as root may hand a folder to an ordinary user.
  chmodSync(folder, 0o711);
  // Test workers are ended by a signal, so no exit handler runs. The pipe closes however this process ends.
  const remover = spawn('/bin/sh', ['-c', 'read -r _; chmod -R u+rwX "$0"; rm -rf "$0"', folder], {
    cwd: '/',
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  remover.unref();
  return folder;
}

/** A new, empty folder, which is removed when this process ends. */
export function temporaryFolder(): Promise<string> {
  root ??= createRoot();
  return mkdtemp(root + path.sep);
}

/** Keeps git from this machine's configuration. Spread it over an environment. */
export const gitEnv = {
  GIT_CONFIG_GLOBAL: '/dev/null',
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_TERMINAL_PROMPT: '0',
  GIT_AUTHOR_NAME: 'Test Author',
  GIT_AUTHOR_EMAIL: 'author@example.com',
  GIT_COMMITTER_NAME: 'Test Author',
  GIT_COMMITTER_EMAIL: 'author@example.com',
  LC_ALL: 'C',
};

/** Returns the trimmed standard output. A failure throws, with git's own words in the message. */
export async function git(cwd: string, ...args: string[]): Promise<string> {
  // Nothing is inherited: under a git hook, GIT_DIR would name the developer's own repository.
  const env = { PATH: process.env.PATH, ...gitEnv };
  const { stdout } = await execa('git', args, { cwd, env, extendEnv: false, stdin: 'ignore' });
  return stdout.trim();
}

/** Commits these files, even ignored ones, leaves other unstaged changes alone, and returns the commit's id. */
export async function commitFiles(checkout: string, files: Files, message: string): Promise<string> {
  for (const [name, content] of Object.entries(files)) {
    const file = path.join(checkout, name);
    if (content === null) {
      await rm(file, { recursive: true });
    } else {
      await mkdir(path.dirname(file), { recursive: true });
      await writeFile(file, content);
    }
  }
  const names = Object.keys(files);
  const PATHS_PER_COMMAND = 2000;
  while (names.length > 0) {
    await git(checkout, '--literal-pathspecs', 'add', '--force', '--', ...names.splice(0, PATHS_PER_COMMAND));
  }
  await git(checkout, 'commit', '--quiet', '--allow-empty', '--message', message);
  return git(checkout, 'rev-parse', 'HEAD');
}

export async function createRemote(files: Files = { 'README.md': '# Example\n' }): Promise<TestRemote> {
  const folder = await temporaryFolder();
  const remote = path.join(folder, 'example.git');
  const checkout = path.join(folder, 'example');
  await git(folder, 'init', '--quiet', '--bare', '--initial-branch=main', remote);
  await git(folder, 'init', '--quiet', '--initial-branch=main', checkout);
  await git(checkout, 'remote', 'add', 'origin', remote);
  await commitFiles(checkout, files, 'Start the project');
  await git(checkout, 'push', '--quiet', '--set-upstream', 'origin', 'main');

  async function push(changes: Files, message = 'Change files'): Promise<string> {
    await git(checkout, 'pull', '--quiet', '--no-rebase', '--no-edit', 'origin', 'main');
    const commit = await commitFiles(checkout, changes, message);
    await git(checkout, 'push', '--quiet', 'origin', 'HEAD:main');
    return commit;
  }
  return { remote, checkout, push };
}
