import { lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import type { TicketStanding } from '@slipway/contract/retention';
import { KnownSecrets } from '@slipway/system/secrets';
import { git } from '@slipway/testkit/repositories';
import { pushBranch } from '../../src/clone/push.ts';
import { handOff } from '../../src/hand-off/hand-off.ts';
import { partsOf } from '../../src/layout.ts';
import { placeOf, type WorktreeRecord } from '../../src/record.ts';
import { sweepProject, type SweepOptions } from '../../src/retention/sweep.ts';
import type { Worktree } from '../../src/worktree.ts';
import { asAgent, neverAborted, openTestProject, type TestProjectOptions } from '../test-project.ts';
import { retentionOf } from './retention-of.ts';

const FILES = {
  '.gitignore': 'build/\n*.log\nnode_modules/\n.env\n',
  'README.md': '# Example\n',
  'src/.gitignore': '/generated\n!keep.log\n',
  'src/main.txt': 'main\n',
};

export type Fixture = Awaited<ReturnType<typeof openFixture>>;
export type MergeMethod = 'merge' | 'squash' | 'rebase';

/** A project with retention. A ticket has ended unless `tickets` says otherwise. */
export async function openFixture(options: TestProjectOptions = {}) {
  const project = await openTestProject({ files: FILES, ...options });
  const { worktrees, clone, access, checkout } = project;
  const tickets = new Map<string, Partial<TicketStanding>>();
  const retention = retentionOf(project.surroundings, worktrees, access, tickets);
  const folderOf = (key: string) => placeOf(clone.folders, 1, key).folder;
  let made = 0;

  async function using<Result>(key: string, task: (worktree: Worktree) => Promise<Result>) {
    const worktree = await worktrees.acquire(key);
    if (!worktree) throw new Error(`${key} has no worktree.`);
    return task(worktree).finally(() => worktrees.release(worktree));
  }
  const run = (key: string, script: string) => using(key, (worktree) => asAgent(worktree, script));

  return {
    ...project,
    retention,
    tickets,
    folderOf,
    treeOf: (key: string) => partsOf(folderOf(key)).tree,
    run,
    /** An idle worktree in which an agent has run the script. */
    leave: async (script = '', record?: Partial<WorktreeRecord>) => {
      const worktree = await project.addWorktree(`T-${++made}`, record);
      if (script) await asAgent(worktree, script);
      await worktrees.release(worktree);
      return worktree.record.key;
    },
    pushWork: (key: string) =>
      using(key, async (worktree) => {
        const head = await asAgent(worktree, 'git rev-parse HEAD');
        const policy = { maxFileMb: 50, secrets: new KnownSecrets(), included: [], waived: [] };
        await handOff(worktree, { head, target: project.target(), policy, signal: neverAborted });
        const { branch } = worktree.record;
        await pushBranch(clone, access, { branch, commit: head, target: 'main', lastSeen: null, signal: neverAborted });
        await worktree.update({ remoteHead: head });
        return head;
      }),
    async merge(key: string, method: MergeMethod) {
      const branch = `origin/slipway/${key}`;
      await git(checkout, 'pull', '-q', '--no-rebase');
      await git(checkout, 'commit', '-q', '--allow-empty', '-m', 'Move the target on');
      if (method === 'merge') await git(checkout, 'merge', '-q', '--no-ff', '--no-edit', branch);
      if (method === 'squash') {
        await git(checkout, 'merge', '-q', '--squash', branch);
        await git(checkout, 'commit', '-q', '--allow-empty', '-m', `Squash ${key}`);
      }
      if (method === 'rebase') {
        await git(checkout, 'rebase', '-q', 'main', branch);
        await git(checkout, 'checkout', '-q', '-B', 'main');
      }
      await git(checkout, 'push', '-q', 'origin', 'main');
    },
    deleteBranch: (key: string) => git(project.remote, 'update-ref', '-d', `refs/heads/slipway/${key}`),
    sweep: (sweep: Partial<SweepOptions> = {}) =>
      sweepProject(retention, { dryRun: false, retentionMs: async () => 0, ...sweep }),
    async discard(key: string) {
      return retention.remove(key, { by: 'Ada', discard: (await retention.inspect(key)).fingerprint });
    },
  };
}

export const commit = (name: string) => `echo ${name} > ${name}; git add -f ${name}; git commit -qm ${name} ${name}`;

/** Every file and link under a folder, by the bytes of its name. It does not use git. */
export function readFiles(folder: string, skip = /^$/, prefix = ''): Record<string, string> {
  const at = (name: string) => Buffer.concat([Buffer.from(`${folder}/`), Buffer.from(name, 'latin1')]);
  const files: Record<string, string> = {};
  for (const name of readdirSync(at(prefix), 'latin1').map((entry) => prefix + entry)) {
    const entry = lstatSync(at(name));
    if (skip.test(name)) continue;
    if (entry.isDirectory()) Object.assign(files, readFiles(folder, skip, `${name}/`));
    else if (entry.isSymbolicLink()) files[name] = `-> ${readlinkSync(at(name))}`;
    else if (entry.isFile()) files[name] = `${entry.mode & 0o100} ${readFileSync(at(name), 'latin1')}`;
  }
  return files;
}

/** The tree without its ignored output, and the whole git folder. */
export const readWork = (folder: string) => ({
  tree: readFiles(partsOf(folder).tree, /^build$|^node_modules$/),
  git: readFiles(partsOf(folder).git),
});
