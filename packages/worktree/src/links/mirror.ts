import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readdir, rename, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { takeTurns, type Turns } from '@slipway/system/tasks';
import { reachRemote, type RemoteAccess } from '../clone/remote-access.ts';
import { remoteError } from '../clone/remote-errors.ts';
import { writeGitFolder } from '../git-folder.ts';
import { Git } from '../git.ts';

const CONFIG = '[core]\n\trepositoryformatversion = 0\n\tbare = true\n[uploadpack]\n\tallowAnySHA1InWant = true\n';
const FETCH = ['fetch', '--quiet', '--no-tags', '--no-recurse-submodules', '--no-write-fetch-head', '--no-auto-gc'];

const turnsByFolder = new Map<string, Turns>();

/** The runner's copy of a submodule or a git dependency. It holds only what that remote gave, and no URL. */
export class Mirror {
  readonly folder: string;
  readonly git: Git;

  constructor(
    parent: string,
    readonly access: RemoteAccess,
    signal: AbortSignal,
  ) {
    this.folder = path.join(parent, `${createHash('sha256').update(access.remote).digest('hex').slice(0, 20)}.git`);
    this.git = new Git({ gitDir: this.folder }, { signal });
  }

  /** Fetches all branches and tags, and follows the remote's default branch. */
  refresh(): Promise<void> {
    return this.inTurn(async () => {
      await this.fetchAll();
      const { stdout } = await reachRemote(this.git, this.access, [
        'ls-remote',
        '--symref',
        '--',
        this.access.remote,
        'HEAD',
      ]);
      const [head] = /^ref: refs\/heads\/\S+/.exec(stdout.toString()) ?? [];
      if (head) await writeFile(path.join(this.folder, 'HEAD'), `${head}\n`);
    });
  }

  /** Says whether the remote has the commit, or had it when it was fetched. */
  obtain(commit: string): Promise<boolean> {
    const has = async (): Promise<boolean> =>
      (await this.git.attempt(['rev-list', '--quiet', '--objects', `${commit}^{commit}`, '--not', '--all'])).code === 0;
    return this.inTurn(async () => {
      if (await has()) return true;
      await this.fetchAll();
      if (await has()) return true;
      // A commit on no branch, such as that of a pull request, which some hosts give out by its id.
      await reachRemote(this.git, this.access, [...FETCH, '--', this.access.remote, `${commit}:refs/wanted/${commit}`]);
      return has();
    });
  }

  private async fetchAll(): Promise<void> {
    const refspecs = ['+refs/heads/*:refs/heads/*', '+refs/tags/*:refs/tags/*'];
    const { remote } = this.access;
    const { code, stderr } = await reachRemote(this.git, this.access, [...FETCH, '--prune', '--', remote, ...refspecs]);
    if (code !== 0) throw remoteError(remote, stderr);
  }

  private inTurn<Result>(task: () => Promise<Result>): Promise<Result> {
    const turns = turnsByFolder.get(this.folder) ?? takeTurns();
    turnsByFolder.set(this.folder, turns);
    return turns(async () => {
      if (!existsSync(this.folder)) {
        await mkdir(path.dirname(this.folder), { recursive: true });
        writeGitFolder(`${this.folder}.new`, { HEAD: 'ref: refs/heads/unused\n', config: CONFIG });
        await rename(`${this.folder}.new`, this.folder);
      }
      // A cancel kills git, whose locks would then fail every later fetch.
      const refs = await readdir(path.join(this.folder, 'refs'), { recursive: true });
      for (const lock of ['../packed-refs.lock', ...refs.filter((name) => name.endsWith('.lock'))])
        await rm(path.join(this.folder, 'refs', lock), { force: true });
      return task();
    });
  }
}
