import path from 'node:path';
import { openSandboxes } from '@slipway/sandbox/open-sandboxes';
import { capture, outputOf, type Finished } from '@slipway/system/processes';
import { createRemote, temporaryFolder, type Files, type TestRemote } from '@slipway/testkit/repositories';
import type { Surroundings } from '../src/active-worktree.ts';
import { Clone } from '../src/clone/clone.ts';
import type { RemoteAccess } from '../src/clone/remote-access.ts';
import { checkOut, createDraft, writeRefs } from '../src/create.ts';
import { projectFolders } from '../src/layout.ts';
import type { WorktreeRecord } from '../src/record.ts';
import type { Worktree } from '../src/worktree.ts';
import { Worktrees } from '../src/worktrees.ts';

export const neverAborted = new AbortController().signal;

export interface TestProjectOptions {
  files?: Files;
  /** Defaults to a new bare repository with `files` on `main`. */
  origin?: TestRemote;
  credential?: RemoteAccess['credential'];
  gitTimeoutMs?: number;
}

export type TestProject = Awaited<ReturnType<typeof openTestProject>>;

/** A real clone, sandboxes and worktrees over a test remote, with no server. The caller must `close` it. */
export async function openTestProject({ files, credential = null, ...options }: TestProjectOptions = {}) {
  const [origin, home, ownersHome] = await Promise.all([
    options.origin ?? createRemote(files),
    temporaryFolder(),
    temporaryFolder(),
  ]);
  const [clone, sandboxes] = await Promise.all([
    Clone.open(projectFolders(home, 'example')),
    openSandboxes({
      folder: path.join(home, 'sandbox'),
      env: { PATH: `${path.dirname(process.execPath)}:/usr/bin:/bin`, HOME: ownersHome },
      mounts: [],
      privateHosts: [],
    }),
  ]);
  const surroundings: Surroundings = {
    clone,
    sandboxes,
    hidden: () => [home, origin.checkout],
    personal: [],
    gitTimeoutMs: options.gitTimeoutMs ?? 50_000,
  };
  const access: RemoteAccess = { remote: origin.remote, credential };
  const worktrees = new Worktrees(surroundings);
  const placed: Worktree[] = [];
  let made = 0;
  let refs = await clone.fetch(access);

  return {
    ...origin,
    home,
    clone,
    access,
    surroundings,
    worktrees,
    fetch: async () => (refs = await clone.fetch(access)),
    /** The tip of `main` at the last `fetch`. */
    target: () => refs.branches.get('main') ?? '',
    /** A worktree on the branch `slipway/<key>`, cut from the last `fetch` and in use until released. */
    async addWorktree(key = `T-${++made}`, record: Partial<WorktreeRecord> = {}): Promise<Worktree> {
      const [branch, base] = [`slipway/${key}`, refs.branches.get('main') ?? ''];
      const author = { name: 'Test Agent', email: 'agent@example.com' };
      const draft = await createDraft(surroundings, { author, layer: null, signal: neverAborted });
      await Promise.all([checkOut(draft, base, { signal: neverAborted }), clone.pin(key, [base])]);
      writeRefs(draft, { branch, commit: base, remoteBranches: new Map([['main', base]]), tags: refs.tags });
      const worktree = await worktrees.place(draft, 1, {
        version: 1,
        key,
        branch,
        base,
        start: base,
        head: base,
        remoteHead: null,
        layer: null,
        setup: null,
        included: [],
        conversation: null,
        answered: null,
        removalRequested: false,
        ...record,
      });
      placed.push(worktree);
      return worktree;
    },
    async close(): Promise<void> {
      await Promise.all(placed.filter(({ users }) => users > 0).map(({ active }) => active.close()));
      clone.close();
    },
  };
}

/** Runs a bash script in the worktree's sandbox, as an agent would. It stops at the first command that fails. */
export const attemptAsAgent = (worktree: Worktree, script: string): Promise<Finished> =>
  capture(worktree.active.spawn('program', ['bash', '--norc', '-ec', script], { LC_ALL: 'C', GIT_EDITOR: 'true' }));

/** The same, for a script that must succeed. Returns its output. */
export const asAgent = async (worktree: Worktree, script: string): Promise<string> =>
  outputOf(await attemptAsAgent(worktree, script), script);
