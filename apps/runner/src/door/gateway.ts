import { once } from 'node:events';
import http, { type IncomingMessage, type ServerResponse } from 'node:http';
import https from 'node:https';
import { pipeline } from 'node:stream/promises';
import { budgetExhausted, modelFailure } from '@slipway/agents/model-failures';
import { messageOf, type SlipwayError } from '@slipway/contract/errors';
import { HttpsProxyAgent } from 'https-proxy-agent';
import { getProxyForUrl } from 'proxy-from-env';
import { endToEndHeaders, type Handler } from './http.ts';

export const GATEWAY_ROUTE = 'anthropic';

/** The key can do much more than this, such as read the account's files and batches. */
const MODEL_PATH = new RegExp(`^/${GATEWAY_ROUTE}(/v1/messages(?:/count_tokens)?)(\\?beta=true)?$`);
const FORWARDED_HEADER =
  /^(anthropic-(version|beta)|content-(type|length)|accept|user-agent|x-stainless-[\w-]+|x-app)$/;

export interface GatewayOptions {
  baseUrl: string;
  /** The headers that carry the key. */
  headers: Record<string, string>;
  budgetUsd: number;
  onActivity: () => void;
  onBudgetExhausted: (error: SlipwayError) => void;
}

export interface Gateway {
  handle: Handler;
  readonly costUsd: number;
  /** What went wrong with the latest request, if anything did. */
  readonly failure: SlipwayError | undefined;
}

function sendError(response: ServerResponse, status: number, type: string, message: string): void {
  if (response.headersSent) return void response.destroy();
  // Without this header the CLI would repeat a hopeless request for minutes.
  const headers = { 'content-type': 'application/json', ...(status < 500 && { 'x-should-retry': 'false' }) };
  response.writeHead(status, headers).end(JSON.stringify({ type: 'error', error: { type, message } }));
}

/** Adds the API key to an agent's requests, meters them, and stops at the budget. */
export function createGateway(options: GatewayOptions): Gateway {
  const proxy = getProxyForUrl(options.baseUrl);
  const agent = proxy ? new HttpsProxyAgent(proxy) : undefined;
  const gateway = { handle, costUsd: 0, failure: undefined as SlipwayError | undefined };

  async function send(request: IncomingMessage, response: ServerResponse, path: string): Promise<IncomingMessage> {
    const url = new URL(options.baseUrl.replace(/\/+$/, '') + path);
    const forwarded = Object.entries(request.headers).filter(([name]) => FORWARDED_HEADER.test(name));
    const headers = { ...Object.fromEntries(forwarded), ...options.headers };
    const outgoing = (url.protocol === 'http:' ? http : https).request(url, { method: 'POST', headers, agent });
    outgoing.on('error', () => {});
    response.on('close', () => response.writableFinished || outgoing.destroy());
    request.pipe(outgoing);
    const [reply] = (await once(outgoing, 'response')) as [IncomingMessage];
    return reply;
  }

  async function handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const [, path, query = ''] = MODEL_PATH.exec(request.url ?? '') ?? [];
    if (request.method !== 'POST' || !path)
      return sendError(response, 404, 'not_found_error', "Slipway's gateway serves only the Messages API.");
    if (gateway.costUsd >= options.budgetUsd) {
      const error = budgetExhausted(options.budgetUsd);
      sendError(response, 402, 'billing_error', error.message);
      return options.onBudgetExhausted(error);
    }
    options.onActivity();
    const loadingMeter = import('./meter.ts');

    let reply: IncomingMessage;
    try {
      reply = await send(request, response, path + query);
    } catch (error) {
      gateway.failure = modelFailure(undefined, messageOf(error));
      return sendError(response, 502, 'api_error', gateway.failure.message);
    }
    const status = reply.statusCode ?? 502;
    gateway.failure = status < 400 ? undefined : modelFailure(status);
    if (status === 401) {
      // Its body is not passed on, since some services quote the key there.
      reply.resume();
      return sendError(response, status, 'authentication_error', 'The API key was refused.');
    }

    const meter = (await loadingMeter).createMeter(reply.headers['content-type']?.includes('event-stream') ?? false);
    reply.setEncoding('utf8').on('data', (text: string) => {
      options.onActivity();
      meter.feed(text);
    });
    // Counted before the agent sees the end of the reply, so that its next request meets the new total.
    let counted = false;
    const count = (): void => {
      if (!counted && status < 400 && path === '/v1/messages') gateway.costUsd += meter.costUsd();
      counted = true;
    };
    await pipeline(reply.on('end', count), response.writeHead(status, endToEndHeaders(reply.headers))).catch(count);
  }
  return gateway;
}
