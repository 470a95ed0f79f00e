import { z } from 'zod';
import { createDispatcher } from '../host-api.ts';
import { explainTrackerFailure, networkDetail, parseReply, type TrackerFailure } from './tracker-errors.ts';

export type LinearApi = <Reply>(query: string, variables: object, schema: z.ZodType<Reply>) => Promise<Reply>;

const TIMEOUT_MS = 30_000;
const STATUS_BY_TYPE: Record<string, number> = {
  Ratelimited: 429,
  AuthenticationError: 401,
  Forbidden: 403,
  InternalError: 500,
  LockTimeout: 503,
  InvalidInput: 400,
  UserError: 400,
};

const thrownSchema = z.object({
  message: z.string(),
  status: z.number(),
  errors: z.array(z.object({ type: z.string(), message: z.string() })).default([]),
  raw: z.object({ response: z.object({ headers: z.custom<Headers>() }) }),
});

/** Linear answers 200 or 400 whatever went wrong, a rate limit included. */
function toFailure(error: unknown): TrackerFailure {
  const thrown = thrownSchema.safeParse(error).data;
  if (!thrown) return { status: undefined, detail: networkDetail(error) };
  const { type = '', message: detail = thrown.message } = thrown.errors[0] ?? {};
  if (/entity not found|could not find referenced/i.test(`${thrown.message} ${detail}`)) return { status: 404, detail };

  const header = (name: string): number => Number(thrown.raw.response.headers.get(name) ?? Number.NaN);
  const resets = ['requests', 'complexity']
    .filter((quota) => header(`x-ratelimit-${quota}-remaining`) <= 0)
    .map((quota) => header(`x-ratelimit-${quota}-reset`) - Date.now());
  const waitMs = [header('retry-after') * 1000, ...resets].find(Number.isFinite);
  return { status: STATUS_BY_TYPE[type] ?? Math.max(thrown.status, 400), detail, waitMs };
}

export function createLinearApi(apiUrl: string | null, token: string): LinearApi {
  const dispatcher = createDispatcher();
  const credential = token.startsWith('lin_oauth_') ? { accessToken: token } : { apiKey: token };
  return async (query, variables, schema) => {
    const { LinearClient } = await import('@linear/sdk');
    const request = { dispatcher, signal: AbortSignal.timeout(TIMEOUT_MS) } as object;
    const { client } = new LinearClient({ ...credential, ...request, apiUrl: apiUrl ?? undefined });
    const { data } = await client.rawRequest(query, { ...variables }).catch((error: unknown) => {
      // The SDK's error holds the whole request, so it is not kept as the cause.
      throw explainTrackerFailure('Linear', token, toFailure(error));
    });
    return parseReply('Linear', schema, data);
  };
}
