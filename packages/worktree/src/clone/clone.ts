import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { mkdir, readdir, readFile, rename, rm } from 'node:fs/promises';
import path from 'node:path';
import { SlipwayError } from '@slipway/contract/errors';
import { removeTree } from '@slipway/system/folders';
import { ifExists } from '@slipway/system/files';
import { takeTurns, unlessAborted } from '@slipway/system/tasks';
import { writeGitFolder } from '../git-folder.ts';
import { Git, gitQuote } from '../git.ts';
import { newStagingPath, type ProjectFolders } from '../layout.ts';
import { followMove, LOCATION_FILE } from './follow-move.ts';
import { ObjectReader } from './object-reader.ts';
import { reachRemote, type RemoteAccess } from './remote-access.ts';
import { remoteError } from './remote-errors.ts';

const FETCH_TIMEOUT_MS = 60 * 60_000;
export const REMOTE_BRANCHES = 'refs/remotes/origin/';

// Worktrees borrow any object here, pinned or not, so nothing may prune by itself.
const CONFIG = `[core]
\trepositoryformatversion = 0
\tbare = true
[gc]
\tauto = 0
\tpruneExpire = never
[maintenance]
\tauto = false
`;

/** The remote as one fetch saw it: object ids by name. */
export interface RemoteRefs {
  branches: ReadonlyMap<string, string>;
  tags: ReadonlyMap<string, string>;
}

interface Fetch {
  /** Infinity until its turn has come. */
  startedAt: number;
  refs: Promise<RemoteRefs>;
  /** How many runs are waiting for it. */
  runs: number;
  stop: AbortController;
}

/** The runner's own bare, full clone of a project. It lends objects and does the pushing. */
export class Clone {
  readonly git: Git;
  readonly objects: ObjectReader;
  readonly objectsFolder: string;
  private readonly fetchTurns = takeTurns();
  private readonly closing = new AbortController();
  private readonly fetches = new Set<Fetch>();
  private lastFetch: Fetch | undefined;

  private constructor(readonly folders: ProjectFolders) {
    this.git = new Git({ gitDir: folders.clone }, { signal: this.closing.signal });
    this.objects = new ObjectReader(this.git);
    this.objectsFolder = path.join(folders.clone, 'objects');
  }

  /** The caller must hold the runner's lock: no other git may be at work in the clone. */
  static async open(folders: ProjectFolders): Promise<Clone> {
    await mkdir(folders.staging, { recursive: true, mode: 0o700 });
    if (!existsSync(folders.clone)) {
      const draft = newStagingPath(folders);
      writeGitFolder(draft, { HEAD: 'ref: refs/heads/unused\n', config: CONFIG, [LOCATION_FILE]: folders.clone });
      await rename(draft, folders.clone);
    }
    await refuseUnlessFull(folders.clone);
    await removeLocks(folders.clone, ['refs']);
    await rm(path.join(folders.clone, 'packed-refs.lock'), { force: true });
    await followMove(folders);
    return new Clone(folders);
  }

  /**
   * Shares any fetch that started, or will start, no earlier than `notBefore` (a `performance.now()`). A run passes
   * its signal: the last one to be stopped ends the fetch too.
   */
  async fetch(access: RemoteAccess, notBefore = performance.now(), signal?: AbortSignal): Promise<RemoteRefs> {
    const last = this.lastFetch;
    const fetch = last && last.startedAt >= notBefore && !last.stop.signal.aborted ? last : this.queueFetch(access);
    if (!signal) return fetch.refs;
    fetch.runs++;
    try {
      return await unlessAborted(fetch.refs, signal);
    } finally {
      if (--fetch.runs === 0 && signal.aborted) fetch.stop.abort(new Error('The fetch was cancelled with its run.'));
    }
  }

  /** Keeps commits for a ticket's worktree, which may hold no copy of its own. `named` pins move; the rest stay. */
  async pin(
    key: string,
    commits: readonly string[],
    named: Partial<Record<'head' | 'fork', string>> = {},
  ): Promise<void> {
    for (const commit of new Set(commits)) this.writePin(`refs/tickets/${key}/pins/${commit}`, commit);
    const input = Object.entries(named).map(([name, id]) => `update refs/tickets/${key}/${name} ${id}\n`);
    if (input.length > 0) await this.git.text(['update-ref', '--stdin'], { input: input.join('') });
  }

  /** The ticket's last handed-off commit, and where it left the target. */
  async handedOff(key: string): Promise<{ head: string; fork: string } | undefined> {
    const refs = await this.readRefs(`refs/tickets/${key}/`);
    const [head, fork] = [refs.get('head'), refs.get('fork')];
    return head && fork ? { head, fork } : undefined;
  }

  /** Runs a task with a git that sees the clone's objects but writes new ones apart, where no sandbox can read them. */
  async withQuarantine<Result>(task: (git: Git, objectsFolder: string) => Promise<Result>): Promise<Result> {
    const folder = newStagingPath(this.folders);
    await mkdir(path.join(folder, 'pack'), { recursive: true });
    const env = { GIT_OBJECT_DIRECTORY: folder, GIT_ALTERNATE_OBJECT_DIRECTORIES: gitQuote(this.objectsFolder) };
    try {
      return await task(this.git.with({ env }), folder);
    } finally {
      await rm(folder, { recursive: true, force: true }).catch(() => removeTree(folder));
    }
  }

  close(): void {
    this.closing.abort();
    for (const { stop } of this.fetches) stop.abort();
    this.objects.close();
  }

  private queueFetch(access: RemoteAccess): Fetch {
    const stop = new AbortController();
    const refs = this.fetchTurns(async () => {
      fetch.startedAt = performance.now();
      try {
        return await this.fetchNow(access, stop.signal);
      } finally {
        if (stop.signal.aborted) await removeLocks(this.folders.clone, ['refs/remotes', 'refs/tags']);
      }
    });
    const fetch: Fetch = { startedAt: Number.POSITIVE_INFINITY, refs, runs: 0, stop };
    this.fetches.add(fetch);
    void refs.catch(() => {}).then(() => this.fetches.delete(fetch));
    this.lastFetch = fetch;
    return fetch;
  }

  private async fetchNow(access: RemoteAccess, signal: AbortSignal): Promise<RemoteRefs> {
    // Never a mirror refspec, which would prune the pins.
    const refspecs = [`+refs/heads/*:${REMOTE_BRANCHES}*`, '+refs/tags/*:refs/tags/*'];
    const options = [
      '--quiet',
      '--prune',
      '--no-tags',
      '--no-recurse-submodules',
      '--write-fetch-head',
      '--no-auto-gc',
    ];
    const { code, stderr } = await reachRemote(
      this.git,
      access,
      ['fetch', ...options, '--', access.remote, ...refspecs],
      {
        timeoutMs: FETCH_TIMEOUT_MS,
        signal,
      },
    );
    // Git refuses a shallow remote's branches with a mere warning.
    if (code !== 0 || stderr.includes('shallow roots')) throw remoteError(access.remote, stderr);
    // This lists every ref that the fetch saw, changed or not, and costs no further process.
    const listing = readFileSync(path.join(this.folders.clone, 'FETCH_HEAD'), 'utf8');
    const refs = { branch: new Map<string, string>(), tag: new Map<string, string>() };
    for (const [, id = '', kind, name = ''] of listing.matchAll(/^(\w+)\t[^\t]*\t(branch|tag) '([^ ]+)' of /gm)) {
      refs[kind === 'tag' ? 'tag' : 'branch'].set(name, id);
    }
    return { branches: refs.branch, tags: refs.tag };
  }

  /** A pin is named after its commit and never moves, so it needs neither git's lock nor a process. */
  private writePin(ref: string, commit: string): void {
    const [draft, file] = [newStagingPath(this.folders), path.join(this.folders.clone, ref)];
    writeFileSync(draft, `${commit}\n`);
    mkdirSync(path.dirname(file), { recursive: true });
    renameSync(draft, file);
  }

  private async readRefs(prefix: string): Promise<Map<string, string>> {
    const lines = await this.git.lines(['for-each-ref', '--format=%(refname) %(objectname)', prefix]);
    return new Map(lines.map((line) => line.slice(prefix.length).split(' ') as [string, string]));
  }
}

async function refuseUnlessFull(clone: string): Promise<void> {
  const config = await readFile(path.join(clone, 'config'), 'utf8');
  const faults = {
    'is shallow': existsSync(path.join(clone, 'shallow')),
    'is partial': /^\s*(promisor|partialclone)/im.test(config),
    'is a mirror': /^\s*mirror\s*=\s*true|\+?refs\/\*:refs\/\*/im.test(config),
    "borrows another repository's objects": existsSync(path.join(clone, 'objects/info/alternates')),
  };
  const [fault] = Object.entries(faults).find(([, applies]) => applies) ?? [];
  if (!fault) return;
  throw new SlipwayError({
    code: 'unfit-clone',
    message: `The clone at ${clone} ${fault}, so it cannot safely lend its objects.`,
    nextStep: 'Undo that change to the clone, or add the project again under another name.',
  });
}

/** A git that was killed leaves locks that would fail every later fetch. */
async function removeLocks(clone: string, folders: readonly string[]): Promise<void> {
  for (const folder of folders.map((name) => path.join(clone, name))) {
    const names = (await ifExists(readdir(folder, { recursive: true }))) ?? [];
    for (const name of names) if (name.endsWith('.lock')) await rm(path.join(folder, name), { force: true });
  }
}
