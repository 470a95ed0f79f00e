import { createHash } from 'node:crypto';
import { createWriteStream, existsSync } from 'node:fs';
import { link, mkdir, rename } from 'node:fs/promises';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { removeTree } from '@slipway/system/folders';
import { waitFor } from '@slipway/system/processes';
import type { KnownSecrets } from '@slipway/system/secrets';
import type { ActiveWorktree } from '../active-worktree.ts';
import type { Clone } from '../clone/clone.ts';
import { findingOf } from '../hand-off/finding.ts';
import { Refusal } from '../hand-off/refusal.ts';
import { GITLINK_MODE, listUnpushed, type NewContent } from '../hand-off/unpushed.ts';
import { findFilesWithSecrets } from '../layers/layer-secrets.ts';
import { lentFolders, newStagingPath } from '../layout.ts';
import type { LinkContext } from './fetch-links.ts';
import { resolveRelativeUrl, trustedAccessTo } from './hosts.ts';
import { findLfsServer, lfsObjectPath, transfer } from './lfs.ts';
import { Mirror } from './mirror.ts';
import { MAX_POINTER_BYTES, readPointer } from './pointer.ts';
import { readDeclarations } from './submodules.ts';
import { surveyCommit } from './survey.ts';

const OBJECTS_PER_UPLOAD = 1000;

export interface Publication {
  active: ActiveWorktree;
  head: string;
  /** Commits whose history the remote has. */
  published: readonly string[];
  secrets: KnownSecrets;
  waived: readonly string[];
}

type LargeFile = NewContent & { oid: string; bytes: number };

/** Nobody could check out a commit whose gitlink names one that was never pushed. */
async function refuseMissingGitlink(context: LinkContext, { commit, path: folder, id }: NewContent): Promise<void> {
  const { clone, project, signal } = context;
  const { url = '' } = (await readDeclarations(clone.git, commit)).get(folder) ?? {};
  const access = trustedAccessTo(resolveRelativeUrl(url, project.remote), `The submodule ${folder}`, context);
  // The branch may have chosen this URL, so what comes from it is not lent to any sandbox.
  if (await new Mirror(path.join(clone.folders.clone, 'checked'), access, signal).obtain(id)) return;
  throw new Refusal({
    code: 'submodule-commit-unpushed',
    message: `Commit ${commit.slice(0, 8)} moves the submodule ${folder} to ${id.slice(0, 12)}, which ${access.remote} does not have. Slipway pushes to no submodule.`,
    nextStep: `Make the commits again with ${folder} as it was, and say what must change in it. Its own commits stay in the worktree.`,
  });
}

async function findLargeFiles({ git, objects }: Clone, contents: readonly NewContent[]): Promise<LargeFile[]> {
  const files: NewContent[] = [];
  for (const file of contents) if ((await surveyCommit(objects, file.commit)).usesLfs) files.push(file);
  if (files.length === 0) return [];
  const input = files.map(({ id }) => `${id}\n`).join('');
  const sizes = await git.lines(['cat-file', '--batch-check=%(objectsize)'], { input });
  const byOid = new Map<string, LargeFile>();
  for (const file of files.filter((_, index) => Number(sizes[index]) < MAX_POINTER_BYTES)) {
    const pointer = readPointer((await objects.text(file.id)) ?? '');
    if (pointer) byOid.set(pointer.oid, { ...file, ...pointer });
  }
  return [...byOid.values()];
}

/** The object leaves the sandbox as a stream of bytes, which counts only if it has the pointer's hash. */
async function receive(active: ActiveWorktree, file: LargeFile, to: string, signal: AbortSignal): Promise<boolean> {
  const source = lfsObjectPath('../git/lfs', file.oid);
  const sender = active.startScript('[ -f "$1" ] && exec head -c "$2" "$1"', [source, `${file.bytes + 1}`]);
  const hash = createHash('sha256');
  sender.stdin.end();
  sender.stderr.resume();
  const output = createWriteStream(to);
  const received = pipeline(sender.stdout, output);
  sender.stdout.on('data', (chunk: Buffer) => hash.update(chunk));
  await Promise.all([received, waitFor(sender, signal)]).finally(() => sender.kill());
  return output.bytesWritten === file.bytes && hash.digest('hex') === file.oid;
}

async function uploadLargeFiles(context: LinkContext, publication: Publication, files: LargeFile[]): Promise<void> {
  const { clone, project, target, signal } = context;
  const server = await findLfsServer(clone.git, project, target, context);
  const [lent, quarantine] = [lentFolders(clone.folders).lfs, newStagingPath(clone.folders)];
  try {
    for (const file of files) {
      const [known, held] = [lfsObjectPath(lent, file.oid), lfsObjectPath(quarantine, file.oid)];
      await mkdir(path.dirname(held), { recursive: true });
      if (existsSync(known)) await link(known, held);
      else if (!(await receive(publication.active, file, held, signal))) {
        // A revert brings back a pointer whose object only the server has.
        await transfer({ clone, server, signal }, ['fetch', '--exclude=', '--include=', 'origin', file.commit]).catch(
          () => {},
        );
        signal.throwIfAborted();
        if (existsSync(known)) await link(known, `${held}.new`).then(() => rename(`${held}.new`, held));
        else throw damagedObject(file);
      }
    }
    await refuseSecrets(quarantine, files, publication, signal);
    const oids = files.map(({ oid }) => oid);
    while (oids.length > 0)
      await transfer({ clone, server, store: quarantine, signal }, [
        'push',
        '--object-id',
        'origin',
        ...oids.splice(0, OBJECTS_PER_UPLOAD),
      ]);
    for (const { oid } of files) {
      await mkdir(path.dirname(lfsObjectPath(lent, oid)), { recursive: true });
      await rename(lfsObjectPath(quarantine, oid), lfsObjectPath(lent, oid));
    }
  } finally {
    await removeTree(quarantine);
  }
}

const damagedObject = ({ path: name, commit }: LargeFile): Refusal =>
  new Refusal({
    code: 'lfs-object-missing',
    message: `The content of ${name} (commit ${commit.slice(0, 8)}) is missing from the worktree's LFS objects, or does not match its pointer.`,
    nextStep: 'Add the real file again with `git add --renormalize`, or make the commits again without it.',
  });

async function refuseSecrets(
  folder: string,
  files: readonly LargeFile[],
  { secrets, waived }: Publication,
  signal: AbortSignal,
): Promise<void> {
  const oids = (await findFilesWithSecrets(folder, secrets, signal)).map((file) => path.basename(file));
  const findings = files
    .filter(({ oid }) => oids.includes(oid))
    .map(({ path: name, id, commit }) =>
      findingOf('secret', name, id, `The LFS file ${name} (commit ${commit.slice(0, 8)}) holds a known secret.`),
    )
    .filter(({ fingerprint }) => !waived.includes(fingerprint));
  if (findings.length === 0) return;
  const message = findings.map(({ detail }) => detail).join(' ');
  const nextStep = 'Take the secret out, and make the commits again so that none of them holds it.';
  throw new Refusal({ code: 'secret-in-commit', message, nextStep }, findings);
}

/** Sees to it that the remotes have all that handed-off commits link to. Git's own hook for this never runs. */
export async function publishLinks(context: LinkContext, publication: Publication): Promise<void> {
  const { contents } = await listUnpushed(context.clone.git, publication.head, publication.published);
  for (const gitlink of contents.filter(({ mode }) => mode === GITLINK_MODE))
    await refuseMissingGitlink(context, gitlink);
  const files = await findLargeFiles(
    context.clone,
    contents.filter(({ mode }) => mode.startsWith('100')),
  );
  if (files.length > 0) await uploadLargeFiles(context, publication, files);
}
