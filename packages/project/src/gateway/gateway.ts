import { once } from 'node:events';
import http, { type IncomingMessage, type ServerResponse } from 'node:http';
import https from 'node:https';
import { finished } from 'node:stream/promises';
import type { ApiKey, Credentials } from '@slipway/agents/credentials';
import { ALL_APIS, type ModelApi } from '@slipway/agents/model-apis';
import { modelFailure } from '@slipway/agents/model-failures';
import { messageOf, type SlipwayError } from '@slipway/contract/errors';
import { parseJson } from '@slipway/contract/json';
import { MEBIBYTE } from '@slipway/contract/limits';
import { HttpsProxyAgent } from 'https-proxy-agent';
import { machineProxyFor } from '../door/dial.ts';
import { endToEndHeaders, readBody, type Handler } from '../door/http.ts';
import { Budget, type Account } from './budget.ts';
import { Health, type Fault } from './health.ts';
import type { Meter } from './meter.ts';
import { readRefusal } from './refusals.ts';

/** A key can do much more than this, such as read the account's files and batches. Counting tokens is free. */
const MODEL_PATHS: Record<ModelApi, RegExp> = {
  anthropic: /^\/v1\/messages(?<free>\/count_tokens)?(\?beta=true)?$/,
  openai: /^\/(responses(\/compact)?|chat\/completions)$/,
  google:
    /^\/v1(beta)?\/models\/(?<model>\w[\w.-]*):(generateContent|streamGenerateContent\?alt=sse|(?<free>countTokens))$/,
};
const FORWARDED_HEADER =
  /^(anthropic-(version|beta)|content-(type|length)|accept|user-agent|x-app|originator|(session|thread)-id|openai-beta|x-goog-api-client|x-(stainless|codex|openai)-[\w-]+)$/;
/** The Messages API takes no more. */
const REQUEST_BYTES = 32 * MEBIBYTE;
/** Without this header a client would repeat a hopeless request for minutes. */
const NO_RETRY = { 'x-should-retry': 'false' };

export interface GatewayOptions {
  keys: Credentials['keys'];
  account: Account;
  /** Some services quote the key when they refuse a request. */
  mask: (text: string) => string;
  /** Called whenever the model says something. */
  onActivity: () => void;
  onBudgetExhausted: (error: SlipwayError) => void;
  /** The API keeps failing, or has said that it will. */
  onHopeless: (error: SlipwayError) => void;
}

interface Exchange {
  key: ApiKey;
  path: string;
  request: IncomingMessage;
  response: ServerResponse;
}

function sendError(response: ServerResponse, status: number, type: string, message: string): void {
  if (response.headersSent) return void response.destroy();
  const headers = { 'content-type': 'application/json', ...(status < 500 && NO_RETRY) };
  response.writeHead(status, headers).end(JSON.stringify({ type: 'error', error: { type, message } }));
}

/** Adds the API key to an agent's requests, meters them, and stops at the budget. Each API is served under its name. */
export class Gateway {
  readonly health = new Health();
  /** Whether any request has been metered here. */
  hasMetered = false;
  private readonly budget: Budget;
  private underWay = 0;

  constructor(private readonly options: GatewayOptions) {
    this.budget = new Budget(options.account);
  }

  /** What went wrong with the latest request, if anything did. One that is still unanswered counts. */
  get failure(): SlipwayError | undefined {
    return this.underWay > 0 ? modelFailure(undefined) : this.health.failure;
  }

  readonly handle: Handler = async (request, response) => {
    const [, name, path = ''] = /^\/(\w+)(.*)$/.exec(request.url ?? '') ?? [];
    const api = ALL_APIS.find((one) => one === name);
    const [key, match] = api ? [this.options.keys[api], MODEL_PATHS[api].exec(path)] : [];
    if (request.method !== 'POST' || !api || !key || !match)
      return sendError(response, 404, 'not_found_error', "Slipway's gateway serves only requests to a model.");
    const exchange = { key, path, request, response };
    if (match.groups?.free) await this.relay(exchange, undefined, () => {});
    else await this.meter(api, exchange, match.groups?.model);
  };

  private async meter(api: ModelApi, exchange: Exchange, modelInPath: string | undefined): Promise<void> {
    const { options, health } = this;
    const { Meter, readRequest } = await import('./meter.ts');
    const admitted = await this.budget.admit(async () =>
      readRequest(api, await readBody(exchange.request, REQUEST_BYTES), modelInPath),
    );
    if (!admitted) {
      const error = options.account.exhausted();
      sendError(exchange.response, 402, 'billing_error', error.message);
      return options.onBudgetExhausted(error);
    }
    let meter: Meter | undefined;
    let fault: Fault | undefined;
    try {
      fault = await this.relay(exchange, admitted.body, (text, isStreamed) => {
        this.hasMetered = true;
        if (!meter) health.answering(admitted.isWork);
        (meter ??= new Meter(admitted, isStreamed)).feed(text);
      });
    } finally {
      const { usage, error } = meter?.finish() ?? {};
      admitted.settle(usage);
      if (error) fault = readRefusal({ headers: {}, body: { error } }, Date.now());
    }
    if (!fault) return meter && health.succeeded(admitted.isWork);
    const hopeless = health.failed(admitted.isWork, { ...fault, message: options.mask(fault.message) }, Date.now());
    if (hopeless) options.onHopeless(hopeless);
  }

  /** Resolves when the reply has ended, or either side has gone. `onText` hears a successful reply. */
  private async relay(
    { key, path, request, response }: Exchange,
    body: Buffer | undefined,
    onText: (text: string, isStreamed: boolean) => void,
  ): Promise<Fault | undefined> {
    if (request.socket.destroyed) return undefined;
    this.underWay++;
    let outgoing: http.ClientRequest | undefined;
    try {
      const url = new URL(key.baseUrl.replace(/\/+$/, '') + path);
      const forwarded = Object.entries(request.headers).filter(([name]) => FORWARDED_HEADER.test(name));
      const headers = { ...Object.fromEntries(forwarded), ...key.headers };
      const proxy = machineProxyFor(key.baseUrl);
      const agent = proxy ? new HttpsProxyAgent(proxy) : undefined;
      outgoing = (url.protocol === 'http:' ? http : https).request(url, { method: 'POST', headers, agent });
      outgoing.on('error', () => {});
      response.on('close', () => response.writableFinished || outgoing?.destroy());
      if (body) outgoing.end(body);
      else request.pipe(outgoing);

      const [reply] = (await once(outgoing, 'response')) as [IncomingMessage];
      const status = reply.statusCode ?? 502;
      const replyHeaders = endToEndHeaders(reply.headers);
      if (status >= 300) {
        const text = this.options.mask((await readBody(reply, MEBIBYTE)).toString());
        delete replyHeaders['content-length'];
        response.writeHead(status, { ...replyHeaders, ...(status === 401 && NO_RETRY) }).end(text);
        return readRefusal({ status, headers: reply.headers, body: parseJson(text) }, Date.now());
      }
      const isStreamed = reply.headers['content-type']?.includes('event-stream') ?? false;
      reply.setEncoding('utf8').on('data', (text: string) => {
        this.options.onActivity();
        onText(text, isStreamed);
      });
      reply.pipe(response.writeHead(status, replyHeaders));
      await finished(reply);
      return undefined;
    } catch (error) {
      outgoing?.destroy();
      // An agent that hangs up is no fault of the model's.
      if (request.socket.destroyed) return undefined;
      sendError(response, 502, 'api_error', modelFailure(undefined, messageOf(error)).message);
      return { message: messageOf(error) };
    } finally {
      this.underWay--;
    }
  }
}
