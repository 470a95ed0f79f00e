// What the fakes of code hosts and trackers do around each operation: routing, ETags, faults and the record of requests.
import { createHash } from 'node:crypto';
import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from 'node:http';
import { text as readText } from 'node:stream/consumers';
import { parseJson } from '@slipway/contract/json';
import { sendJson, type LoopbackServer } from '../loopback.ts';
import { replyOf, type PlannedFault } from './faults.ts';
import type { ApiReply } from './github/operations.ts';

export interface ApiRequest {
  operation: string;
  method: string;
  path: string;
  headers: IncomingHttpHeaders;
  body: unknown;
  /** Unset while there is no reply. */
  status?: number;
}

export interface FakeApi {
  /** Requests to the API. Git's are in `gitRequests`. */
  requests: ApiRequest[];
  /** Where requests or replies departed from the API's description. Any entry makes `close` throw. */
  violations: string[];
  /** Returns a function that withdraws what is left of the fault. */
  inject: (fault: PlannedFault) => () => void;
}

export interface FakeApiOptions {
  /** By operation, as `GET /api/v3/repos/{owner}`. `{ref}` may hold slashes. */
  routes: Record<string, string>;
  answer: (request: ApiRequest, url: URL, parameters: Record<string, string>) => Promise<ApiReply>;
  /** A test may hold a request back with this. */
  beforeAnswer?: (request: ApiRequest) => Promise<void> | undefined;
  checkReply?: (operation: string, reply: ApiReply) => string[];
}

function withEtag(reply: ApiReply, { method, headers }: ApiRequest): ApiReply {
  if (method !== 'GET' || reply.status !== 200) return reply;
  const etag = `W/"${createHash('sha256').update(JSON.stringify(reply.body)).digest('hex')}"`;
  if (headers['if-none-match'] === etag) return { status: 304, headers: { etag } };
  return { ...reply, headers: { ...reply.headers, etag } };
}

export const bearerOf = ({ headers }: ApiRequest): string | undefined =>
  /^(?:bearer|token) (.+)$/i.exec(headers.authorization ?? '')?.[1];

export function createFakeApi({ routes, answer, beforeAnswer, checkReply }: FakeApiOptions): FakeApi & {
  serve: (request: IncomingMessage, response: ServerResponse) => Promise<void>;
  closeWith: (server: LoopbackServer) => Promise<void>;
} {
  const requests: ApiRequest[] = [];
  const violations: string[] = [];
  const faults = new Set<PlannedFault>();
  const matchers = Object.entries(routes).map(([operation, route]) => ({
    operation,
    pattern: new RegExp(`^${route.replace('{ref}', '(?<ref>.+)').replace(/\{(\w+)\}/g, '(?<$1>[^/]+)')}$`),
  }));

  function findRoute(method: string, url: URL): { operation: string; parameters: Record<string, string> } | undefined {
    for (const { operation, pattern } of matchers) {
      const match = pattern.exec(`${method} ${url.pathname}`);
      if (!match) continue;
      const inPath = Object.entries(match.groups ?? {}).map(
        ([name, text]) => [name, decodeURIComponent(text)] as const,
      );
      return { operation, parameters: Object.fromEntries([...url.searchParams, ...inPath]) };
    }
    return undefined;
  }

  function takeFault(operation: string): PlannedFault | undefined {
    const fault = [...faults].find((planned) => (planned.operation ?? operation) === operation);
    if (!fault) return undefined;
    fault.times = (fault.times ?? 1) - 1;
    if (fault.times <= 0) faults.delete(fault);
    return fault;
  }

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method = 'GET', url: path = '', headers } = request;
    const url = new URL(path, `http://${headers.host}`);
    const route = findRoute(method, url);
    if (!route) {
      violations.push(`${method} ${path} is not an operation of this fake`);
      return sendJson(response, 404, { message: 'Not Found' });
    }
    const { operation, parameters } = route;
    const record: ApiRequest = { operation, method, path, headers, body: parseJson(await readText(request)) };
    await beforeAnswer?.(record);
    requests.push(record);
    const fault = takeFault(operation);
    if (fault?.kind === 'hang') return;
    const reply = replyOf(fault) ?? withEtag(await answer(record, url, parameters), record);
    violations.push(...(checkReply?.(operation, reply) ?? []));
    if (fault?.kind === 'lose-reply') return void response.destroy();
    if (fault?.kind === 'cut-reply') {
      response.writeHead(reply.status, { 'content-type': 'application/json' }).write('{', () => response.destroy());
      return;
    }
    record.status = reply.status;
    if (typeof reply.body !== 'string') return sendJson(response, reply.status, reply.body, reply.headers);
    response.writeHead(reply.status, { 'content-type': 'text/plain', ...reply.headers }).end(reply.body);
  }

  function inject(fault: PlannedFault): () => void {
    const planned: PlannedFault = { ...fault };
    faults.add(planned);
    return () => void faults.delete(planned);
  }

  async function closeWith(server: LoopbackServer): Promise<void> {
    await server.close();
    if (violations.length > 0) throw new Error(`The API's description was violated:\n${violations.join('\n')}`);
  }

  return { requests, violations, inject, serve, closeWith };
}
