// One client for the APIs of GitHub, GitLab and Gitea. The makers of the last two publish no SDK for JavaScript.
import { Octokit } from '@octokit/rest';
import { hasCode, messageOf, type SlipwayError } from '@slipway/contract/errors';
import { limits } from '@slipway/contract/limits';
import { VERSION } from '@slipway/system/version';
import { LRUCache } from 'lru-cache';
import { EnvHttpProxyAgent, fetch, Response, type Dispatcher, type RequestInit } from 'undici';
import { z } from 'zod';
import { Allowance, type Quota } from './allowance.ts';
import { cutText } from './cut-text.ts';
import { explainFailure, unexpectedReply, unusableToken, type HostAddress, type HostFailure } from './host-errors.ts';
import { allPages } from './paging.ts';
import { RetryLaterError } from './retry-later.ts';

const DETAIL_CHARACTERS = 500;
const CACHED_CHARACTERS = 16_000_000;
const PAGE_SIZE = 100;

type Parameters = Record<string, unknown>;
type Answer = { data: unknown; headers: HostFailure['headers'] };

/** Routes are written as for Octokit: `GET /repos/{owner}/{repo}`. Every failure is a SlipwayError. */
export interface HostApi {
  /** Sends one request and checks the reply's shape. A read is conditional once its answer is known. */
  <Reply>(route: string, parameters: Parameters, schema: z.ZodType<Reply>): Promise<Reply>;
  /** Every page of a list. `under` is the field that holds it, if the reply is an object. */
  all<Item>(route: string, parameters: Parameters, schema: z.ZodType<Item>, under?: string): Promise<Item[]>;
  /** A query to GitHub. A part that is missing or forbidden comes as null, and fails only if the schema needs it. */
  graphql<Reply>(query: string, variables: Parameters, schema: z.ZodType<Reply>): Promise<Reply>;
  /** The end of a text of any length. */
  tail(route: string, parameters: Parameters): Promise<string>;
}

export interface HostApiOptions extends HostAddress {
  /** A function is asked before each request. */
  token: string | (() => Promise<string>);
  /** For each request. */
  timeoutMs?: number;
  allowance?: Allowance;
}

/** Keep the client for as long as its token: it remembers ETags and rate limits. */
export function createHostApi(options: HostApiOptions): HostApi {
  const { kind, apiUrl, timeoutMs = 30_000, allowance = new Allowance() } = options;
  const ignore = (): void => {};
  const octokit = new Octokit({
    baseUrl: apiUrl,
    userAgent: `slipway/${VERSION}`,
    log: { debug: ignore, info: ignore, warn: ignore, error: ignore },
  });
  const hostFetch = createHostFetch(timeoutMs);
  const fetchWith = (read: typeof readWhole) => async (url: string, init: RequestInit) => {
    const response = await hostFetch(url, init);
    // Octokit takes a body that breaks off for an empty one.
    const body = await read(response);
    return new Response(body.byteLength > 0 ? body : null, response);
  };
  const answers = new LRUCache<string, Answer>({
    maxSize: CACHED_CHARACTERS,
    sizeCalculation: (answer) => JSON.stringify(answer).length,
  });
  let failures = 0;

  function explain(failure: HostFailure, quota: Quota): SlipwayError {
    const error = explainFailure(failure, options, { failures, now: Date.now() });
    if (!(error instanceof RetryLaterError)) return error;
    failures++;
    const isSpent = failure.headers['x-ratelimit-remaining'] === '0';
    if (hasCode(error, 'rate-limited')) allowance.limit(isSpent ? quota : 'all', error);
    return error;
  }

  async function send(route: string, parameters: Parameters, quota: Quota, read = readWhole): Promise<Answer> {
    if (kind === 'github' && quota === 'rest' && !route.startsWith('GET ')) {
      allowance.check(quota);
      await allowance.waitToWrite();
    }
    allowance.check(quota);
    const token = (typeof options.token === 'string' ? options.token : await options.token()).trim();
    if (!/^[!-~]+$/.test(token)) throw unusableToken(kind, token);
    const known = answers.get(cacheKey(route, parameters));
    const headers = {
      authorization: `Bearer ${token}`,
      ...(kind !== 'github' && { accept: 'application/json' }),
      ...(known && { 'if-none-match': String(known.headers.etag) }),
    };
    try {
      return await octokit.request(route, { ...parameters, headers, request: { fetch: fetchWith(read) } });
    } catch (thrown) {
      const failure = toFailure(thrown, token);
      if (known && failure.status === 304) return known;
      // Octokit's error holds the whole request, so it is not kept as the cause.
      throw explain(failure, quota);
    }
  }

  async function request(route: string, parameters: Parameters, under?: string): Promise<Answer> {
    const { data, headers } = await send(route, parameters, 'rest');
    failures = 0;
    const list = under ? (data as Parameters | null)?.[under] : data;
    // A last page that is full keeps its ETag when another page appears behind it.
    const mayGainPage = Array.isArray(list) && list.length >= PAGE_SIZE && !nextLink(headers);
    if (headers.etag && route.startsWith('GET ') && !mayGainPage) {
      answers.set(cacheKey(route, parameters), { data, headers: { etag: headers.etag, link: headers.link } });
    } else {
      answers.delete(cacheKey(route, parameters));
    }
    return { data: list, headers };
  }

  function parse<Reply>(schema: z.ZodType<Reply>, data: unknown): Reply {
    const result = schema.safeParse(data);
    if (!result.success) throw unexpectedReply(options);
    return result.data;
  }

  const one = async <Reply>(route: string, parameters: Parameters, schema: z.ZodType<Reply>): Promise<Reply> =>
    parse(schema, (await request(route, parameters)).data);

  const firstPage: Parameters = { [kind === 'gitea' ? 'limit' : 'per_page']: PAGE_SIZE, page: 1 };
  const all: HostApi['all'] = (route, parameters, schema, under) =>
    allPages(options.subject, firstPage, async (position, soFar) => {
      const { data, headers } = await request(route, { ...position, ...parameters }, under);
      // Gitea writes an empty list as null.
      const items = parse(z.array(schema), data ?? []);
      // Some of Gitea's lists have a count and no links.
      const isCountedMore = items.length > 0 && soFar + items.length < Number(headers['x-total-count']);
      const following = isCountedMore ? { ...position, page: Number(position.page) + 1 } : undefined;
      return { items, next: nextLink(headers) ?? following };
    });

  const graphql: HostApi['graphql'] = async (query, variables, schema) => {
    const baseUrl = apiUrl.replace(/\/api\/v3$/, '/api');
    const { data: body, headers } = await send('POST /graphql', { baseUrl, query, variables }, 'graphql');
    const { data, errors } = parse(graphqlBodySchema, body);
    const result = schema.safeParse(data);
    // GitHub answers 200 whatever went wrong.
    const error = errors.find(({ type }) => !result.success || !['NOT_FOUND', 'FORBIDDEN'].includes(type));
    if (error) {
      const status = GRAPHQL_STATUSES[error.type] ?? (error.type === '' && data !== undefined ? 502 : 400);
      throw explain({ status, headers, detail: cutText(error.message, DETAIL_CHARACTERS) }, 'graphql');
    }
    if (!result.success) throw unexpectedReply(options);
    failures = 0;
    return result.data;
  };

  const tail: HostApi['tail'] = async (route, parameters) => {
    const { data } = await send(route, parameters, 'rest', readEnd);
    return data instanceof ArrayBuffer ? Buffer.from(data).toString() : typeof data === 'string' ? data : '';
  };

  return Object.assign(one, { all, graphql, tail });
}

/** Node's own fetch ignores HTTPS_PROXY and NO_PROXY. */
export const createDispatcher = (): Dispatcher => new EnvHttpProxyAgent({ httpProxy: '' });

export function createHostFetch(timeoutMs: number): (url: string, init: RequestInit) => Promise<Response> {
  const dispatcher = createDispatcher();
  return (url, init) => fetch(url, { ...init, dispatcher, signal: AbortSignal.timeout(timeoutMs) });
}

/** Null in place of what the host or tracker does not have. */
export const unlessMissing = <Found>(asked: Promise<Found>): Promise<Found | null> =>
  asked.catch((error: unknown) =>
    hasCode(error, 'not-on-code-host', 'not-in-tracker') ? null : Promise.reject(error as Error),
  );

const cacheKey = (route: string, parameters: Parameters): string => JSON.stringify([route, parameters]);

const readWhole = async (response: Response): Promise<Uint8Array> => new Uint8Array(await response.arrayBuffer());

/** A line that has lost its start is left out, since the rest of a secret in it could not be masked. */
async function readEnd({ body }: Response): Promise<Uint8Array> {
  let end = Buffer.alloc(0);
  for await (const chunk of body ?? [])
    end = Buffer.concat([end, chunk as Uint8Array]).subarray(-limits.ciLogBytes - 1);
  return end.length > limits.ciLogBytes ? end.subarray(end.indexOf('\n') + 1 || end.length) : end;
}

/** Only the link's position is taken, so that the token never goes to an address that a reply names. */
function nextLink({ link }: HostFailure['headers']): Parameters | undefined {
  const query = /<[^>?]*\?([^>]*)>;\s*rel="next"/.exec(String(link))?.[1];
  if (query === undefined) return undefined;
  const isPosition = ([name]: [string, string]): boolean => /^(page|per_page|limit|after|cursor)$/.test(name);
  return Object.fromEntries([...new URLSearchParams(query)].filter(isPosition));
}

const graphqlBodySchema = z.object({
  data: z.unknown().optional(),
  errors: z.array(z.object({ type: z.string().default(''), message: z.string() })).default([]),
});
const GRAPHQL_STATUSES: Record<string, number> = {
  NOT_FOUND: 404,
  FORBIDDEN: 403,
  INSUFFICIENT_SCOPES: 403,
  RATE_LIMITED: 429,
  RATE_LIMIT: 429,
};

const errorBodySchema = z.object({
  // GitLab's may be a list, or lists by field.
  message: z.union([z.string(), z.unknown().transform((value) => JSON.stringify(value))]).optional(),
  error: z.string().optional(),
  error_description: z.string().optional(),
  errors: z
    .array(z.union([z.string(), z.object({ message: z.string(), field: z.string(), code: z.string() }).partial()]))
    .catch([]),
});

function toFailure(error: unknown, token: string): HostFailure {
  const { response } = error as { response?: Omit<HostFailure, 'detail'> & { data: unknown } };
  const body = errorBodySchema.safeParse(response?.data).data;
  const causes = body?.errors.map((cause) =>
    typeof cause === 'string' ? cause : (cause.message ?? `${cause.field} ${cause.code}`),
  );
  const stated = causes?.join('; ') || body?.message || body?.error_description || body?.error;
  const words = stated || messageOf(error) || 'the connection failed';
  const detail = cutText(words.replaceAll(token, '[token]'), DETAIL_CHARACTERS);
  return { status: response?.status, headers: response?.headers ?? {}, detail };
}
