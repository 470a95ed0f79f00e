import { spawn } from 'node:child_process';
import { mkdir, rename, writeFile } from 'node:fs/promises';
import type { IncomingMessage, ServerResponse } from 'node:http';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { serveOnLoopback, type LoopbackServer } from './loopback.ts';
import { createRemote, git, gitEnv, temporaryFolder, type Files, type TestRemote } from './repositories.ts';

export interface ServedRepository {
  cloneUrl: string;
  /** The served repository on disk. */
  bare: string;
  /** A person's checkout. Its `origin` is `bare`, so it needs no token. */
  checkout: string;
  push: TestRemote['push'];
}

export interface GitRequest {
  method: string;
  url: string;
  /** The password of its Basic credentials. */
  token: string | undefined;
}

export interface GitServer extends LoopbackServer {
  /** `name` may have folders, as in `owner/name`. The branch is `main`. */
  createRepository: (name: string, files?: Files) => Promise<ServedRepository>;
  /** Declines every push over HTTP with this message, as a protection rule does. Null allows them again. */
  refusePushes: (message: string | null) => void;
  gitRequests: GitRequest[];
}

export interface GitServerOptions {
  /** Without one, anyone may read and push. */
  token?: string;
  /** Takes the place of `token`. Returns the status with which to refuse, if any. */
  refuse?: (request: { token: string | undefined; name: string; isPush: boolean }) => 401 | 403 | undefined;
  /** Returns a promise for the requests that it takes away from git. */
  intercept?: (request: IncomingMessage, response: ServerResponse) => Promise<void> | undefined;
  /** Awaited before the client sees the end of its push. */
  afterPush?: (name: string) => Promise<unknown>;
}

const REFUSING_HOOK = '#!/bin/sh\n[ -z "$REFUSAL" ] || { printf "%s\\n" "$REFUSAL" >&2; exit 1; }\n';

/** Serves real bare repositories through `git http-backend`. */
export async function startGitServer(options: GitServerOptions = {}): Promise<GitServer> {
  const { token, refuse, intercept, afterPush } = options;
  const root = await temporaryFolder();
  const hooks = await temporaryFolder();
  await writeFile(path.join(hooks, 'pre-receive'), REFUSING_HOOK, { mode: 0o755 });
  const gitRequests: GitRequest[] = [];
  let refusal: string | null = null;

  async function serveGit(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method = 'GET', url = '', headers } = request;
    const given = passwordOf(headers.authorization);
    gitRequests.push({ method, url, token: given });
    const { pathname, search } = new URL(url, server.url);
    const [, name = '', service = ''] = /^\/(.+?)(?:\.git)?\/(info\/refs|git-\w+-pack)$/.exec(pathname) ?? [];
    const status =
      token !== undefined && given !== token
        ? 401
        : refuse?.({ token: given, name, isPush: url.endsWith('git-receive-pack') });
    if (status) {
      response.writeHead(status, { 'www-authenticate': 'Basic realm="GitHub"', 'content-type': 'text/plain' });
      response.end(status === 401 ? 'Invalid username or token.\n' : 'Write access to repository not granted.\n');
      return;
    }
    const backend = spawn('git', ['-c', `core.hooksPath=${hooks}`, '-c', 'receive.fsckObjects=true', 'http-backend'], {
      stdio: ['pipe', 'pipe', 'ignore'],
      env: {
        ...gitEnv,
        PATH: process.env.PATH,
        GIT_PROJECT_ROOT: root,
        GIT_HTTP_EXPORT_ALL: '1',
        PATH_INFO: `/${name}.git/${service}`,
        QUERY_STRING: search.slice(1),
        REQUEST_METHOD: method,
        REMOTE_USER: 'tester',
        CONTENT_TYPE: headers['content-type'],
        HTTP_CONTENT_ENCODING: headers['content-encoding'],
        HTTP_GIT_PROTOCOL: headers['git-protocol']?.toString(),
        REFUSAL: refusal ?? '',
      },
    });
    // The backend may answer without reading all of a request.
    request.pipe(backend.stdin).on('error', () => request.resume());
    response.on('close', () => backend.stdin.destroy());
    await pipeline(
      backend.stdout,
      async function* (output: AsyncIterable<Buffer>) {
        yield* cgiBody(output, response);
        if (service === 'git-receive-pack') await afterPush?.(name);
      },
      response,
    );
  }

  const server = await serveOnLoopback(
    (request, response) => intercept?.(request, response) ?? serveGit(request, response),
  );

  async function createRepository(name: string, files?: Files): Promise<ServedRepository> {
    const { remote, checkout, push } = await createRemote(files);
    const bare = path.join(root, `${name}.git`);
    await mkdir(path.dirname(bare), { recursive: true });
    await rename(remote, bare);
    await git(checkout, 'remote', 'set-url', 'origin', bare);
    return { cloneUrl: `${server.url}/${name}.git`, bare, checkout, push };
  }

  return { ...server, createRepository, gitRequests, refusePushes: (message) => void (refusal = message) };
}

/** As on GitHub, a token may also stand alone in the place of the user's name. */
export function passwordOf(authorization = ''): string | undefined {
  const [, encoded] = /^basic (.+)$/i.exec(authorization) ?? [];
  if (!encoded) return undefined;
  const [user, ...password] = Buffer.from(encoded, 'base64').toString().split(':');
  return password.join(':') || user;
}

/** Moves the headers of a CGI program's output to the response, and yields the rest. */
async function* cgiBody(output: AsyncIterable<Buffer>, response: ServerResponse): AsyncIterable<Buffer> {
  let start: Buffer | undefined = Buffer.alloc(0);
  for await (const chunk of output) {
    if (!start) {
      yield chunk;
      continue;
    }
    start = Buffer.concat([start, chunk]);
    const headersEnd = start.indexOf('\r\n\r\n');
    if (headersEnd < 0) continue;
    for (const [, name = '', value = ''] of start.toString('latin1', 0, headersEnd).matchAll(/^([\w-]+): (.*)$/gm)) {
      if (name === 'Status') response.statusCode = Number.parseInt(value, 10);
      else response.setHeader(name, value);
    }
    yield start.subarray(headersEnd + 4);
    start = undefined;
  }
}
