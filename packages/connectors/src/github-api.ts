import { Octokit } from '@octokit/rest';
import { hasCode, messageOf, SlipwayError } from '@slipway/contract/errors';
import { VERSION } from '@slipway/system/version';
import { LRUCache } from 'lru-cache';
import { EnvHttpProxyAgent, fetch, Response, type RequestInit } from 'undici';
import { z } from 'zod';
import { cutText } from './cut-text.ts';
import { explainFailure, PERMISSIONS, type GitHubFailure } from './github-errors.ts';
import type { GitHubRepository } from './github-repository.ts';
import { RetryLaterError } from './retry-later.ts';

const DETAIL_CHARACTERS = 500;
const CACHED_CHARACTERS = 16_000_000;

const errorBodySchema = z.object({
  message: z.string(),
  errors: z
    .array(z.union([z.string(), z.object({ message: z.string(), field: z.string(), code: z.string() }).partial()]))
    .catch([]),
});

/** Sends one request and checks the reply's shape. Every failure is a SlipwayError. */
export type GitHubApi = <Reply>(
  route: string,
  parameters: Record<string, unknown>,
  schema: z.ZodType<Reply>,
) => Promise<Reply>;

export function createGitHubApi(repository: GitHubRepository, token: string, timeoutMs: number): GitHubApi {
  // Node's own fetch ignores HTTPS_PROXY and NO_PROXY.
  const dispatcher = new EnvHttpProxyAgent({ httpProxy: '' });
  const ignore = (): void => {};
  const octokit = new Octokit({
    auth: token,
    baseUrl: repository.apiUrl,
    userAgent: `slipway/${VERSION}`,
    log: { debug: ignore, info: ignore, warn: ignore, error: ignore },
    request: {
      async fetch(url: string, init: RequestInit) {
        const response = await fetch(url, { ...init, dispatcher, signal: AbortSignal.timeout(timeoutMs) });
        // Octokit takes a body that breaks off for an empty one.
        const body = await response.arrayBuffer();
        return new Response(body.byteLength > 0 ? body : null, response);
      },
    },
  });
  const replies = new LRUCache<string, { etag: string; data: unknown }>({
    maxSize: CACHED_CHARACTERS,
    sizeCalculation: (reply) => JSON.stringify(reply).length,
  });
  let failures = 0;
  let rateLimit: RetryLaterError | undefined;

  return async (route, parameters, schema) => {
    checkToken(token);
    // GitHub may ban a client that goes on asking while it is limited.
    if (rateLimit && Date.now() < rateLimit.retryAt.getTime()) throw rateLimit;
    const key = JSON.stringify([route, parameters]);
    const known = replies.get(key);
    const headers = known ? { 'if-none-match': known.etag } : {};
    const response = await octokit.request(route, { ...parameters, headers }).catch((thrown: unknown) => {
      const failure = toFailure(thrown, token);
      if (known && failure.status === 304) return { data: known.data, headers: { etag: known.etag } };
      // Octokit's error holds the whole request, so it is not kept as the cause.
      const error = explainFailure(failure, repository, { failures, now: Date.now() });
      if (error instanceof RetryLaterError) {
        failures++;
        if (hasCode(error, 'rate-limited')) rateLimit = error;
      }
      throw error;
    });
    failures = 0;
    const { success, data } = schema.safeParse(response.data);
    if (!success) throw notGitHub(repository.apiUrl);
    const { etag } = response.headers;
    if (etag && route.startsWith('GET ')) replies.set(key, { etag, data });
    return data;
  };
}

function checkToken(token: string): void {
  if (/^[!-~]+$/.test(token)) return;
  throw new SlipwayError({
    code: 'bad-token',
    message: token
      ? 'The GitHub token holds a space or another character that no token has.'
      : 'There is no GitHub token.',
    nextStep: `Give the project a token with ${PERMISSIONS}, set GITHUB_TOKEN, or run \`gh auth login\`.`,
  });
}

function toFailure(error: unknown, token: string): GitHubFailure {
  const { response } = error as { response?: Omit<GitHubFailure, 'detail'> & { data: unknown } };
  const body = errorBodySchema.safeParse(response?.data).data;
  const causes = body?.errors.map((cause) =>
    typeof cause === 'string' ? cause : (cause.message ?? `${cause.field} ${cause.code}`),
  );
  const words = causes?.join('; ') || body?.message || messageOf(error) || 'the connection failed';
  const detail = cutText(words.replaceAll(token, '[token]'), DETAIL_CHARACTERS);
  return { status: response?.status, headers: response?.headers ?? {}, detail };
}

const notGitHub = (apiUrl: string): SlipwayError =>
  new SlipwayError({
    code: 'unexpected-reply',
    message: `${apiUrl} did not answer as GitHub's API does.`,
    nextStep: "Check the project's API URL. On GitHub Enterprise Server it ends in /api/v3.",
  });
