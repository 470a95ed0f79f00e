import { once } from 'node:events';
import { finished } from 'node:stream/promises';
import http, { type IncomingMessage, type ServerResponse } from 'node:http';
import https from 'node:https';
import { budgetExhausted, modelFailure } from '@slipway/agents/model-failures';
import { messageOf, type SlipwayError } from '@slipway/contract/errors';
import { MEBIBYTE } from '@slipway/contract/limits';
import { HttpsProxyAgent } from 'https-proxy-agent';
import { Budget } from './budget.ts';
import { endToEndHeaders, readBody, type Handler } from './http.ts';
import { machineProxyFor } from './dial.ts';

export const GATEWAY_ROUTE = 'anthropic';

/** The key can do much more than this, such as read the account's files and batches. */
const MODEL_PATH = new RegExp(`^/${GATEWAY_ROUTE}(/v1/messages(?:/count_tokens)?)(\\?beta=true)?$`);
const FORWARDED_HEADER =
  /^(anthropic-(version|beta)|content-(type|length)|accept|user-agent|x-stainless-[\w-]+|x-app)$/;
/** The Messages API takes no more. */
const REQUEST_BYTES = 32 * MEBIBYTE;
/** Without this header the CLI would repeat a hopeless request for minutes. */
const NO_RETRY = { 'x-should-retry': 'false' };

export interface GatewayOptions {
  baseUrl: string;
  /** The headers that carry the key. */
  headers: Record<string, string>;
  budgetUsd: number;
  /** What earlier attempts took of the budget. */
  spentUsd?: number;
  onSpent?: (totalUsd: number) => void;
  /** Some services quote the key when they refuse a request. */
  mask: (text: string) => string;
  /** Called whenever the model says something. */
  onActivity: () => void;
  onBudgetExhausted: (error: SlipwayError) => void;
}

export interface Gateway {
  handle: Handler;
  readonly costUsd: number;
  /** What went wrong with the latest request, if anything did. One that is still unanswered counts. */
  readonly failure: SlipwayError | undefined;
}

function sendError(response: ServerResponse, status: number, type: string, message: string): void {
  if (response.headersSent) return void response.destroy();
  const headers = { 'content-type': 'application/json', ...(status < 500 && NO_RETRY) };
  response.writeHead(status, headers).end(JSON.stringify({ type: 'error', error: { type, message } }));
}

/** Adds the API key to an agent's requests, meters them, and stops at the budget. */
export function createGateway(options: GatewayOptions): Gateway {
  const proxy = machineProxyFor(options.baseUrl);
  const agent = proxy ? new HttpsProxyAgent(proxy) : undefined;
  const budget = new Budget(options.budgetUsd, options.spentUsd ?? 0);
  let failure: SlipwayError | undefined;
  let underWay = 0;

  /** Resolves when the reply has ended, or either side has gone. `onText` hears a successful reply. */
  async function relay(
    { path, body }: { path: string; body: Buffer | undefined },
    request: IncomingMessage,
    response: ServerResponse,
    onText: (text: string, streamed: boolean) => void,
  ): Promise<void> {
    if (request.socket.destroyed) return;
    const url = new URL(options.baseUrl.replace(/\/+$/, '') + path);
    const forwarded = Object.entries(request.headers).filter(([name]) => FORWARDED_HEADER.test(name));
    const headers = { ...Object.fromEntries(forwarded), ...options.headers };
    const outgoing = (url.protocol === 'http:' ? http : https).request(url, { method: 'POST', headers, agent });
    outgoing.on('error', () => {});
    response.on('close', () => response.writableFinished || outgoing.destroy());
    if (body) outgoing.end(body);
    else request.pipe(outgoing);

    underWay++;
    try {
      const [reply] = (await once(outgoing, 'response')) as [IncomingMessage];
      const status = reply.statusCode ?? 502;
      const replyHeaders = endToEndHeaders(reply.headers);
      failure = status < 300 ? undefined : modelFailure(status);
      if (failure) {
        const text = options.mask((await readBody(reply, MEBIBYTE)).toString());
        delete replyHeaders['content-length'];
        return void response.writeHead(status, { ...replyHeaders, ...(status === 401 && NO_RETRY) }).end(text);
      }
      const streamed = reply.headers['content-type']?.includes('event-stream') ?? false;
      reply.setEncoding('utf8').on('data', (text: string) => {
        options.onActivity();
        onText(text, streamed);
      });
      reply.pipe(response.writeHead(status, replyHeaders));
      await finished(reply);
    } catch (error) {
      outgoing.destroy();
      // An agent that hangs up is no fault of the model's.
      if (request.socket.destroyed) return;
      failure = modelFailure(undefined, messageOf(error));
      sendError(response, 502, 'api_error', failure.message);
    } finally {
      underWay--;
    }
  }

  async function handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const [, route, query = ''] = MODEL_PATH.exec(request.url ?? '') ?? [];
    if (request.method !== 'POST' || !route)
      return sendError(response, 404, 'not_found_error', "Slipway's gateway serves only the Messages API.");
    const path = route + query;
    // Counting tokens is free.
    if (route !== '/v1/messages') return relay({ path, body: undefined }, request, response, () => {});

    const { createMeter, mostUsdFor } = await import('./meter.ts');
    const admitted = await budget.admit(async () => {
      const body = await readBody(request, REQUEST_BYTES);
      return { path, body, mostUsd: mostUsdFor(body) };
    });
    if (!admitted) {
      const error = budgetExhausted(options.budgetUsd);
      sendError(response, 402, 'billing_error', error.message);
      return options.onBudgetExhausted(error);
    }
    let meter: ReturnType<typeof createMeter> | undefined;
    try {
      await relay(admitted, request, response, (text, streamed) => (meter ??= createMeter(streamed)).feed(text));
    } finally {
      admitted.settle(meter?.costUsd() ?? 0);
      if (meter) options.onSpent?.(budget.spentUsd);
    }
  }

  return {
    handle,
    get costUsd() {
      return budget.spentUsd;
    },
    get failure() {
      return underWay > 0 ? modelFailure(undefined) : failure;
    },
  };
}
