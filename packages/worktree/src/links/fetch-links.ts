import path from 'node:path';
import { takeTurns, unlessAborted, type Turns } from '@slipway/system/tasks';
import type { Clone } from '../clone/clone.ts';
import { ObjectReader } from '../clone/object-reader.ts';
import type { RemoteAccess } from '../clone/remote-access.ts';
import type { Git } from '../git.ts';
import { lentFolders } from '../layout.ts';
import { resolveRelativeUrl, trustedAccessTo, type Trust } from './hosts.ts';
import { findLfsServer, transfer } from './lfs.ts';
import { Mirror } from './mirror.ts';
import { missingCommitError, readDeclarations } from './submodules.ts';
import { surveyCommit } from './survey.ts';

const MAX_DEPTH = 8;

export interface LinkContext extends Trust {
  clone: Clone;
  /** Only the target branch says where things are fetched from, or an agent could aim the runner's credentials. */
  target: string;
  signal: AbortSignal;
}

export interface Submodule {
  name: string;
  /** From the top of the tree. `parent` is "." for the repository itself. */
  parent: string;
  path: string;
  /** From the worktree's git folder. */
  gitFolder: string;
  mirror: string;
  usesLfs: boolean;
}

/** The LFS objects and submodules of some commits, fetched and ready to be checked out. */
export interface Links {
  usesLfs: boolean;
  /** Parents first. */
  submodules: Submodule[];
  /** The paths of submodules that the target branch does not declare. */
  unknown: string[];
}

interface Repository {
  git: Git;
  objects: ObjectReader;
  objectsFolder: string;
  access: RemoteAccess;
  /** The commit whose .gitmodules and .lfsconfig count. */
  trusted: string;
  place: { path: string; gitFolder: string; depth: number };
}

/** Tickets that start together download each object once. */
const downloads = new WeakMap<Clone, Turns>();

async function fetchLfs(context: LinkContext, repository: Repository, commit: string): Promise<void> {
  const { git, objectsFolder, access, trusted } = repository;
  const { clone, signal } = context;
  const server = await findLfsServer(git, access, trusted, context);
  const turns = downloads.get(clone) ?? takeTurns();
  downloads.set(clone, turns);
  await unlessAborted(
    turns(() => transfer({ clone, server, objectsFolder, signal }, ['fetch', 'origin', commit])),
    signal,
  );
}

async function fetchInto(links: Links, context: LinkContext, repository: Repository, commit: string): Promise<boolean> {
  const { git, objects, access, trusted, place } = repository;
  const { usesLfs, gitlinks } = await surveyCommit(objects, commit);
  if (usesLfs) await fetchLfs(context, repository, commit);
  if (gitlinks.length === 0 || place.depth === MAX_DEPTH) return usesLfs;

  const declared = await readDeclarations(git, commit);
  const vouched = [...(commit === trusted ? declared : await readDeclarations(git, trusted)).values()];
  for (const link of gitlinks) {
    const own = declared.get(link.path);
    if (!own || own.isSkipped) continue;
    const fullPath = path.join(place.path, link.path);
    const { name, url } = vouched.find((other) => other.name === own.name) ?? {};
    if (!name || !url) {
      links.unknown.push(fullPath);
      continue;
    }
    const source = trustedAccessTo(resolveRelativeUrl(url, access.remote), `The submodule ${fullPath}`, context);
    const mirror = new Mirror(lentFolders(context.clone.folders).modules, source, context.signal);
    if (!(await mirror.obtain(link.commit))) throw missingCommitError(fullPath, link.commit, source.remote);

    const gitFolder = path.join(place.gitFolder, 'modules', name);
    const known = links.submodules.find((other) => other.path === fullPath);
    const submodule = known ?? {
      name,
      parent: place.path,
      path: fullPath,
      gitFolder,
      mirror: mirror.folder,
      usesLfs: false,
    };
    if (!known) links.submodules.push(submodule);
    const inner = {
      git: mirror.git,
      objects: new ObjectReader(mirror.git),
      objectsFolder: path.join(mirror.folder, 'objects'),
      access: source,
      trusted: link.commit,
      place: { path: fullPath, gitFolder, depth: place.depth + 1 },
    };
    if (await fetchInto(links, context, inner, link.commit).finally(() => inner.objects.close()))
      submodule.usesLfs = true;
  }
  return usesLfs;
}

/** Fetches what the commits link to, outside any sandbox. For commits that link to nothing, it starts no process. */
export async function fetchLinks(context: LinkContext, commits: readonly string[]): Promise<Links> {
  const { clone, project, target, signal } = context;
  const links: Links = { usesLfs: false, submodules: [], unknown: [] };
  const top = {
    git: clone.git.with({ signal }),
    objects: clone.objects,
    objectsFolder: clone.objectsFolder,
    access: project,
    trusted: target,
    place: { path: '.', gitFolder: '.', depth: 0 },
  };
  for (const commit of new Set(commits)) if (await fetchInto(links, context, top, commit)) links.usesLfs = true;
  return links;
}
