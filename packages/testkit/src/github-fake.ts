import { createHash } from 'node:crypto';
import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from 'node:http';
import { text as readText } from 'node:stream/consumers';
import { startGitServer, type GitServer } from './git-server.ts';
import { checkReply, checkRequest, routes, type Operation } from './github-description.ts';
import { replyOf, type PlannedFault } from './github-faults.ts';
import { failure, notFound, operations, type ApiCall, type ApiReply } from './github-operations.ts';
import {
  followBranches,
  mergePull,
  type FakePullRequest,
  type FakeRepository,
  type MergeMethod,
} from './github-pulls.ts';
import { parseJson, sendJson } from './loopback.ts';
import type { Files } from './repositories.ts';

export { startGitServer } from './git-server.ts';

export interface ApiRequest {
  operation: Operation;
  method: string;
  path: string;
  headers: IncomingHttpHeaders;
  body: unknown;
  /** Unset while there is no reply. */
  status?: number;
}

export interface GitHubFake extends GitServer {
  apiUrl: string;
  /** `name` is `owner/name`. Every repository is private. */
  createRepository: (name: string, files?: Files) => Promise<FakeRepository>;
  pullRequests: FakePullRequest[];
  /** Requests to the API. Git's are in `gitRequests`. */
  requests: ApiRequest[];
  /** Where requests or replies departed from GitHub's OpenAPI description. Any entry makes `close` throw. */
  violations: string[];
  /** Really merges into the target branch, and returns that branch's new commit. */
  merge: (number: number, method?: MergeMethod) => Promise<string>;
  decline: (number: number) => Promise<void>;
  /** Returns a function that withdraws what is left of the fault. */
  inject: (fault: PlannedFault) => () => void;
}

const API_PATH = '/api/v3';

const matchers = Object.entries(routes).map(([operation, route]) => ({
  operation: operation as Operation,
  pattern: new RegExp(`^${route.replace('{ref}', '(?<ref>.+)').replace(/\{(\w+)\}/g, '(?<$1>[^/]+)')}$`),
}));

function findRoute(method: string, url: URL): { operation: Operation; parameters: Record<string, string> } | undefined {
  for (const { operation, pattern } of matchers) {
    const groups = pattern.exec(`${method} ${url.pathname.slice(API_PATH.length)}`)?.groups;
    if (!groups) continue;
    const inPath = Object.entries(groups).map(([name, value]) => [name, decodeURIComponent(value)] as const);
    return { operation, parameters: Object.fromEntries([...url.searchParams, ...inPath]) };
  }
  return undefined;
}

function withEtag(reply: ApiReply, { method, headers }: ApiRequest): ApiReply {
  if (method !== 'GET' || reply.status !== 200) return reply;
  const etag = `W/"${createHash('sha256').update(JSON.stringify(reply.body)).digest('hex')}"`;
  if (headers['if-none-match'] === etag) return { status: 304, headers: { etag } };
  return { ...reply, headers: { ...reply.headers, etag } };
}

/** GitHub Enterprise on loopback: git over HTTP, and the part of the REST API that Slipway uses. */
export async function startGitHubFake({ token }: { token: string }): Promise<GitHubFake> {
  const repositories = new Map<string, FakeRepository>();
  const pullRequests: FakePullRequest[] = [];
  const requests: ApiRequest[] = [];
  const violations: string[] = [];
  const faults = new Set<PlannedFault>();

  function takeFault(operation: Operation): PlannedFault | undefined {
    const fault = [...faults].find((planned) => (planned.operation ?? operation) === operation);
    if (!fault) return undefined;
    fault.times = (fault.times ?? 1) - 1;
    if (fault.times <= 0) faults.delete(fault);
    return fault;
  }

  async function currentRepository(name: string): Promise<FakeRepository | undefined> {
    const repository = repositories.get(name.toLowerCase());
    if (repository) await followBranches(repository, pullRequests);
    return repository;
  }

  async function answer(
    { operation, headers, body }: ApiRequest,
    url: URL,
    parameters: ApiCall['parameters'],
  ): Promise<ApiReply> {
    const found = checkRequest(operation, parameters, body);
    if (!headers['user-agent']) found.push(`${operation} has no User-Agent`);
    violations.push(...found);
    if (found.length > 0) return failure(422, `Invalid request.\n\n${found.join('\n')}`);
    if (!headers.authorization) return notFound;
    if (/^(?:bearer|token) (.+)$/i.exec(headers.authorization)?.[1] !== token) return failure(401, 'Bad credentials');
    const repository = await currentRepository(`${parameters.owner}/${parameters.repo}`);
    if (!repository || repository.access === 'none') return notFound;
    return operations[operation]({ url, parameters, body: body ?? {}, repository, pullRequests });
  }

  async function serveApi(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method = 'GET', url: path = '', headers } = request;
    const url = new URL(path, server.url);
    const route = findRoute(method, url);
    if (!route) {
      violations.push(`${method} ${path} is not an operation of this fake`);
      return sendJson(response, 404, notFound.body);
    }
    const { operation, parameters } = route;
    const record: ApiRequest = { operation, method, path, headers, body: parseJson(await readText(request)) };
    requests.push(record);
    const fault = takeFault(operation);
    if (fault?.kind === 'hang') return;
    const reply = replyOf(fault) ?? withEtag(await answer(record, url, parameters), record);
    violations.push(...checkReply(operation, reply.status, reply.body));
    if (fault?.kind === 'lose-reply') return void response.destroy();
    if (fault?.kind === 'cut-reply') {
      response.writeHead(reply.status, { 'content-type': 'application/json' }).write('{', () => response.destroy());
      return;
    }
    record.status = reply.status;
    sendJson(response, reply.status, reply.body, { 'x-ratelimit-remaining': '4999', ...reply.headers });
  }

  const server = await startGitServer({
    token,
    intercept: (request, response) =>
      request.url?.startsWith(`${API_PATH}/`) ? serveApi(request, response) : undefined,
    afterPush: currentRepository,
  });

  async function openPull(number: number): Promise<[FakeRepository, FakePullRequest]> {
    const pull = pullRequests[number - 1];
    const repository = pull && (await currentRepository(pull.repository));
    if (!repository || pull.state !== 'open') throw new Error(`There is no open pull request ${number}.`);
    return [repository, pull];
  }

  return {
    ...server,
    apiUrl: server.url + API_PATH,
    pullRequests,
    requests,
    violations,
    async createRepository(name, files) {
      const served = await server.createRepository(name, files);
      const id = repositories.size + 1;
      const repository: FakeRepository = { ...served, name, id, access: 'write', archived: false, drafts: 'supported' };
      repositories.set(name.toLowerCase(), repository);
      return repository;
    },
    async merge(number, method = 'merge') {
      return mergePull(...(await openPull(number)), method);
    },
    async decline(number) {
      const [, pull] = await openPull(number);
      pull.state = 'closed';
    },
    inject(fault) {
      const planned: PlannedFault = { ...fault };
      faults.add(planned);
      return () => void faults.delete(planned);
    },
    async close() {
      await server.close();
      if (violations.length > 0) throw new Error(`GitHub's API description was violated:\n${violations.join('\n')}`);
    },
  };
}
