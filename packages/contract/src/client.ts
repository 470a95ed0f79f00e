// Imports types only, so that neither the CLI's start nor the dashboard's bundle pays for the schemas.
import type { RouteInput, RouteName, RouteResponse } from './api/routes.ts';
import { SlipwayError, type Problem } from './errors.ts';
import { parseJson } from './json.ts';

export const API_PREFIX = '/api/v1';

export interface ClientOptions {
  /** Empty in the dashboard, which calls its own origin with a cookie. */
  url: string;
  token?: string;
  fetch?: (
    url: string,
    init: { method: string; headers: Record<string, string>; body?: string },
  ) => Promise<{ ok: boolean; status: number; headers?: Pick<Headers, 'get'>; text(): Promise<string> }>;
  /** Called before a wait for the server's limit on requests. */
  onWait?: (seconds: number) => void;
}

const TRIES = 3;
const LONGEST_WAIT_SECONDS = 60;

export type Client = <Name extends RouteName>(
  route: Name,
  ...input: keyof RouteInput<Name> extends never ? [] : [RouteInput<Name>]
) => Promise<RouteResponse<Name>>;

interface AnyInput {
  params?: Record<string, string>;
  query?: Record<string, string | number | string[] | undefined>;
  body?: unknown;
}

export function createClient({ url, token, fetch: sendOnce = fetch, onWait }: ClientOptions): Client {
  /** A request that got 429 has had no effect, so any kind can be sent again. */
  const send: typeof sendOnce = async (...request) => {
    for (let tries = 1; ; tries++) {
      const response = await sendOnce(...request);
      const seconds = response.status === 429 ? Number(response.headers?.get('retry-after')) : 0;
      if (tries === TRIES || !(seconds > 0 && seconds <= LONGEST_WAIT_SECONDS)) return response;
      await response.text();
      onWait?.(seconds);
      await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
    }
  };
  const call = async (route: string, { params = {}, query = {}, body }: AnyInput = {}): Promise<unknown> => {
    const [method = 'GET', pattern = ''] = route.split(' ');
    const path = pattern.replace(/:(\w+)/g, (_, name: string) => encodeURIComponent(params[name] ?? ''));
    const search = new URLSearchParams();
    for (const [name, values = []] of Object.entries(query)) {
      for (const value of [values].flat()) search.append(name, String(value));
    }
    const headers: Record<string, string> = {};
    if (token) headers.authorization = `Bearer ${token}`;
    if (body !== undefined) headers['content-type'] = 'application/json';

    const address = `${url}${API_PREFIX}${path}${search.size > 0 ? `?${search.toString()}` : ''}`;
    const { ok, status, text } = await send(address, { method, headers, body: JSON.stringify(body) })
      .then(async (response) => ({ ok: response.ok, status: response.status, text: await response.text() }))
      .catch((cause: unknown) => {
        throw new SlipwayError(unreachable(url), { cause });
      });
    const reply = parseJson(text) as { error?: Problem } | undefined;
    if (ok && reply) return reply;
    throw new SlipwayError(reply?.error?.code ? reply.error : notSlipway(address, status));
  };
  return call as Client;
}

const unreachable = (url: string): Problem => ({
  code: 'server-unreachable',
  message: `Slipway does not answer${url && ` at ${url}`}.`,
  nextStep: 'Start it with `slipway up`, or check the address and your connection.',
});

const notSlipway = (address: string, status: number): Problem => ({
  code: 'unexpected-reply',
  message: `${address} answered with status ${status}, and not as Slipway does.`,
  nextStep: 'Check that the address is that of a Slipway server.',
});
