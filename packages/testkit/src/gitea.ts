import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseJson } from '@slipway/contract/json';
import { giteaSearchPath } from './gitea-program.ts';
import { createRemote, git, type Files, type TestRemote } from './repositories.ts';
import { freePort, run, serviceFolder, startService } from './services.ts';

export interface GiteaUser {
  login: string;
  token: string;
  /** `path` follows /api/v1. Throws unless the status is 2xx. */
  request: <Reply = Record<string, unknown>>(method: string, path: string, body?: unknown) => Promise<Reply>;
}

export interface GiteaRepository extends Omit<TestRemote, 'remote'> {
  /** As `owner/name`. */
  name: string;
  /** With no credential in it. The checkout's `origin` has the owner's. */
  cloneUrl: string;
  addCollaborator: (user: GiteaUser, permission: 'read' | 'write' | 'admin') => Promise<unknown>;
}

export interface Gitea {
  url: string;
  apiUrl: string;
  /** The site's administrator. */
  admin: GiteaUser;
  createUser: (login: string) => Promise<GiteaUser>;
  /** The same person with another token. */
  createToken: (login: string, scopes: string[]) => Promise<GiteaUser>;
  /** Private, with the branch `main`. */
  createRepository: (owner: GiteaUser, name: string, files?: Files) => Promise<GiteaRepository>;
  close: () => Promise<void>;
}

const PASSWORD = 'test-password-1';

const configuration = (port: number, pageSize: number): string => `
RUN_MODE = prod
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 30000
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2_v1
[api]
MAX_RESPONSE_ITEMS = ${pageSize}
[queue]
TYPE = channel
[indexer]
ISSUE_INDEXER_TYPE = db
[i18n]
LANGS = en-US
NAMES = English
[log]
logger.router.MODE =
[cron.update_checker]
ENABLED = false
[webhook]
ALLOWED_HOST_LIST = loopback
`;

/** A real Gitea on loopback. It takes seconds to start, and each push costs a second, so share one in a test file. */
export async function startGitea({ pageSize = 50 } = {}): Promise<Gitea> {
  const [folder, port] = await Promise.all([serviceFolder(), freePort()]);
  const url = `http://127.0.0.1:${port}`;
  const apiUrl = `${url}/api/v1`;
  const file = path.join(folder, 'app.ini');
  const env = { PATH: giteaSearchPath, HOME: folder, USER: process.getuid?.() === 0 ? 'nobody' : process.env.USER };
  // Gitea adds its secrets to the file, so its own user must make it.
  await writeFile(`${file}.given`, configuration(port, pageSize));
  await run(folder, 'cp', [`${file}.given`, file]);
  const gitea = (...args: string[]) => run(folder, 'gitea', ['-w', folder, '-c', file, ...args], env);
  const service = await startService(() => gitea('web'), /Starting new Web server/);
  const account = ['--username', 'root', '--password', PASSWORD, '--email', 'root@example.com'];
  await gitea('admin', 'user', 'create', '--admin', ...account, '--must-change-password=false');

  const requestAs =
    (authorization: string): GiteaUser['request'] =>
    async <Reply>(method: string, route: string, body?: unknown) => {
      const headers = { authorization, 'content-type': 'application/json' };
      const response = await fetch(apiUrl + route, { method, headers, body: JSON.stringify(body) });
      const text = await response.text();
      if (!response.ok) throw new Error(`Gitea answered ${method} ${route} with ${response.status}: ${text}`);
      return parseJson(text) as Reply;
    };

  let tokens = 0;
  async function createToken(login: string, scopes: string[]): Promise<GiteaUser> {
    const withPassword = requestAs(`Basic ${Buffer.from(`${login}:${PASSWORD}`).toString('base64')}`);
    const wanted = { name: `token-${++tokens}`, scopes };
    const { sha1: token } = await withPassword<{ sha1: string }>('POST', `/users/${login}/tokens`, wanted);
    return { login, token, request: requestAs(`token ${token}`) };
  }
  const admin = await createToken('root', ['all']);

  return {
    url,
    apiUrl,
    admin,
    createToken,
    async createUser(login) {
      const fields = { username: login, email: `${login}@example.com`, password: PASSWORD };
      await admin.request('POST', '/admin/users', { ...fields, must_change_password: false });
      return createToken(login, ['all']);
    },
    async createRepository(owner, repo, files) {
      const name = `${owner.login}/${repo}`;
      const [{ checkout, push }] = await Promise.all([
        createRemote(files),
        owner.request('POST', '/user/repos', { name: repo, private: true, default_branch: 'main' }),
      ]);
      const cloneUrl = `${url}/${name}.git`;
      await git(checkout, 'remote', 'set-url', 'origin', cloneUrl.replace('//', `//${owner.login}:${owner.token}@`));
      await git(checkout, 'push', '--quiet', 'origin', 'main');
      // Gitea notes a push in the background, and until then has no pull requests for the repository.
      while ((await owner.request('GET', `/repos/${name}`)).empty) await sleep(100);
      const addCollaborator: GiteaRepository['addCollaborator'] = ({ login }, permission) =>
        owner.request('PUT', `/repos/${name}/collaborators/${login}`, { permission });
      return { name, cloneUrl, checkout, push, addCollaborator };
    },
    close: () => service.stop(),
  };
}
