import { mkdir, rm, symlink } from 'node:fs/promises';
import path from 'node:path';
import { SlipwayError } from '@slipway/contract/errors';
import { findProgram } from '@slipway/system/programs';
import type { Clone } from '../clone/clone.ts';
import { reachRemote, type RemoteAccess } from '../clone/remote-access.ts';
import { gitsWords } from '../clone/remote-errors.ts';
import { writeGitFolder } from '../git-folder.ts';
import { Git } from '../git.ts';
import { lentFolders, newStagingPath } from '../layout.ts';
import { readConfigAt } from './blob-config.ts';
import { trustedAccessTo, type Trust } from './hosts.ts';
import { surveyCommit } from './survey.ts';

/** No sandbox can download: a file whose object has not been fetched stays a pointer until it has. */
export const LFS_CONFIG = `[filter "lfs"]
\tclean = git-lfs clean -- %f
\tsmudge = git-lfs smudge -- %f
\tprocess = git-lfs filter-process
\trequired = true
[lfs]
\trepositoryformatversion = 0
\tskipdownloaderrors = true
\turl = file:///nonexistent
`;

export interface LfsServer {
  access: RemoteAccess;
  config: readonly string[];
}

export const lfsObjectPath = (store: string, oid: string): string =>
  path.join(store, 'objects', oid.slice(0, 2), oid.slice(2, 4), oid);

const lfsServerAt = (access: RemoteAccess): LfsServer => ({
  access,
  config: [
    `remote.origin.url=${access.remote}`,
    'lfs.fetchinclude=',
    'lfs.fetchexclude=',
    'lfs.fetchrecentalways=false',
  ],
});

/** The remote's own server, unless `.lfsconfig` in a trusted commit names another. */
export async function findLfsServer(git: Git, access: RemoteAccess, commit: string, trust: Trust): Promise<LfsServer> {
  const file = await readConfigAt(git, commit, '.lfsconfig');
  const url = file.get('lfs.url') ?? file.get('remote.origin.lfsurl');
  const filters = ['lfs.fetchinclude', 'lfs.fetchexclude'].map((name) => `${name}=${file.get(name) ?? ''}`);
  const config = [...lfsServerAt(access).config, ...filters];
  if (!url) return { access, config };
  const named = trustedAccessTo(url, 'The LFS server in .lfsconfig', trust);
  return { access: named, config: [...config, `lfs.url=${named.remote}`] };
}

export interface Transfer {
  clone: Clone;
  server: LfsServer;
  /** The folder of git objects that holds the pointers. The default is the clone's. */
  objectsFolder?: string;
  /** The default is the store that the clone lends. */
  store?: string;
  signal: AbortSignal;
}

/** Runs `git lfs` outside any sandbox. */
export async function transfer(request: Transfer, args: readonly string[]): Promise<void> {
  const {
    clone,
    server,
    objectsFolder = clone.objectsFolder,
    store = lentFolders(clone.folders).lfs,
    signal,
  } = request;
  if (!findProgram('git-lfs')) {
    throw new SlipwayError({
      code: 'git-lfs-missing',
      message: "The repository uses Git LFS, and git-lfs is not installed on the runner's machine.",
      nextStep: 'Install it (`apt install git-lfs` or `brew install git-lfs`), then retry.',
    });
  }
  // The store is linked in. Named by `lfs.storage`, it would also be taken for that of a remote that is a path.
  const gitDir = newStagingPath(clone.folders);
  writeGitFolder(gitDir, {
    HEAD: 'ref: refs/heads/unused\n',
    config: `[core]\n\tbare = true\n[lfs]\n\tstorage = lfs\n`,
    'objects/info/alternates': `${objectsFolder}\n`,
  });
  await mkdir(store, { recursive: true });
  await symlink(store, path.join(gitDir, 'lfs'));
  const config = [...server.config, 'lfs.locksverify=false', 'lfs.allowincompletepush=false'];
  const git = new Git({ gitDir }, { config, signal });
  const { code, stdout, stderr } = await reachRemote(git, server.access, ['lfs', ...args]).finally(() =>
    rm(gitDir, { recursive: true, force: true }),
  );
  if (code === 0) return;
  const isUpload = args[0] === 'push';
  throw new SlipwayError({
    code: isUpload ? 'lfs-upload-failed' : 'lfs-fetch-failed',
    message: `Git LFS could not ${isUpload ? 'upload to' : 'download from'} ${server.access.remote}: ${gitsWords(stderr || stdout.toString())}`,
    nextStep: isUpload
      ? "Nothing was pushed, and the work is kept. Check the LFS server's quota and the project's token, then retry."
      : "Check the project's token, and have the files' author run `git lfs push --all origin`. Then retry.",
  });
}

/** The objects of a checkout's unpushed commits are only there. Whatever it lacks, the server is asked for later. */
export async function borrowLocalLfs(clone: Clone, checkout: string, head: string, signal: AbortSignal): Promise<void> {
  if (!(await surveyCommit(clone.objects, head)).usesLfs) return;
  const server = lfsServerAt({ remote: checkout, credential: null });
  for (const commit of await clone.git.lines(['rev-list', head, '--not', '--remotes']))
    await transfer({ clone, server, signal }, ['fetch', 'origin', commit]).catch(() => {});
}
