import { createFakeApi, type ApiRequest, type FakeApi } from '../hosts/fake-api.ts';
import type { ApiReply } from '../hosts/github/operations.ts';
import { serveOnLoopback } from '../loopback.ts';
import type { IssueStore } from './issue-store.ts';

export interface TrackerFake extends FakeApi {
  url: string;
  store: IssueStore;
  /** Has every request refused for this long. */
  limit: (ms: number) => void;
  close: () => Promise<void>;
}

export interface TrackerCall {
  url: URL;
  parameters: Record<string, string>;
  body: Record<string, unknown>;
}

/** The tokens that a fake knows. The second may only read. */
export const TRACKER_TOKEN = 'tracker-token';
export const READING_TOKEN = 'reading-token';

interface Options {
  store: IssueStore;
  /** By route. Each names the query's and the body's fields that it takes, and any other is a violation. */
  operations: Record<
    string,
    [fields: string[], answer: (call: TrackerCall, request: ApiRequest) => ApiReply | Promise<ApiReply>]
  >;
  refuse: (request: ApiRequest) => ApiReply | undefined;
  limited?: (until: number) => ApiReply;
}

const tooMany = (until: number): ApiReply => ({
  status: 429,
  headers: { 'retry-after': String(Math.ceil((until - Date.now()) / 1000)) },
});

export async function serveTracker({ store, operations, refuse, limited = tooMany }: Options): Promise<TrackerFake> {
  let limitedUntil = 0;
  const { serve, closeWith, ...api } = createFakeApi({
    routes: Object.fromEntries(Object.keys(operations).map((route) => [route, route])),
    async answer(request, url, parameters) {
      const [fields = [], answer] = operations[request.operation] ?? [];
      const body = (request.body ?? {}) as TrackerCall['body'];
      const unknown = [...url.searchParams.keys(), ...Object.keys(body)].filter((name) => !fields.includes(name));
      api.violations.push(...unknown.map((name) => `${request.operation} takes no ${name}`));
      if (Date.now() < limitedUntil) return limited(limitedUntil);
      return refuse(request) ?? (await answer?.({ url, parameters, body }, request)) ?? { status: 404 };
    },
  });
  const server = await serveOnLoopback(serve);
  return {
    ...api,
    store,
    url: server.url,
    limit: (ms) => void (limitedUntil = Date.now() + ms),
    close: () => closeWith(server),
  };
}

export const ok = (body: unknown, status = 200): ApiReply => ({ status, body });
