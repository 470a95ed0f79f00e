import { randomUUID } from 'node:crypto';
import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from 'node:http';
import { text as readText } from 'node:stream/consumers';
import { z } from 'zod';
import { parseJson, sendJson, serveOnLoopback, type LoopbackServer } from './loopback.ts';
import {
  countRequestSchema,
  messagesRequestSchema,
  readConversation,
  type Conversation,
} from './model-conversation.ts';

export type { Conversation };

export interface Usage {
  input_tokens: number;
  output_tokens: number;
  cache_creation_input_tokens?: number;
  cache_read_input_tokens?: number;
}

type Block = { type: 'text'; text: string } | { type: 'tool_use'; name: string; input: object };
type MessageReply = { kind: 'message'; content: Block[]; usage?: Usage };
export type Reply = MessageReply | { kind: 'fail'; status: number; headers: Record<string, string> } | { kind: 'hang' };
export type Script = (conversation: Conversation) => Reply | Promise<Reply>;

export const say = (text: string, usage?: Usage): Reply => ({
  kind: 'message',
  content: [{ type: 'text', text }],
  usage,
});
export const callTool = (name: string, input: object = {}, usage?: Usage): Reply => ({
  kind: 'message',
  content: [{ type: 'tool_use', name, input }],
  usage,
});
export const bash = (command: string, usage?: Usage): Reply => callTool('Bash', { command }, usage);
export const fail = (status: number, headers: Record<string, string> = {}): Reply => ({
  kind: 'fail',
  status,
  headers,
});
/** Never answers. */
export const hang = (): Reply => ({ kind: 'hang' });

/** Starts from the first step at each prompt. Past the last step it says "Done." */
export function steps(replies: (Reply | Script)[]): Script {
  return (conversation) => {
    const step = replies[conversation.turn] ?? say('Done.');
    return typeof step === 'function' ? step(conversation) : step;
  };
}

export interface ModelRequest {
  path: string;
  headers: IncomingHttpHeaders;
  body: unknown;
  /** Set on the requests that reached the script. */
  conversation?: Conversation;
}

export interface ScriptedModel extends LoopbackServer {
  requests: ModelRequest[];
}

/** What a reply reports unless the script says otherwise. */
export const defaultUsage: Usage = { input_tokens: 1000, output_tokens: 50 };

const errorTypes: Record<number, string> = {
  400: 'invalid_request_error',
  401: 'authentication_error',
  402: 'billing_error',
  403: 'permission_error',
  404: 'not_found_error',
  413: 'request_too_large',
  429: 'rate_limit_error',
  529: 'overloaded_error',
};

/** Serves Anthropic's Messages API. Requests that offer no tools, such as for a title, never reach the script. */
export async function startScriptedModel({
  apiKey,
  script,
}: {
  apiKey: string;
  script: Script;
}): Promise<ScriptedModel> {
  const requests: ModelRequest[] = [];

  async function handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method, headers, url = '' } = request;
    const [path = ''] = url.split('?');
    const text = await readText(request);
    const record: ModelRequest = { path, headers, body: parseJson(text) };
    requests.push(record);

    const counts = path === '/v1/messages/count_tokens';
    if (method !== 'POST' || !(counts || path === '/v1/messages')) return sendError(response, 404, 'Not found');
    const key = headers['x-api-key'] ?? headers.authorization?.replace(/^Bearer /, '');
    if (key !== apiKey) return sendError(response, 401, 'invalid x-api-key');
    if (!headers['anthropic-version']) return sendError(response, 400, 'anthropic-version: header is required');
    const { data, error } = (counts ? countRequestSchema : messagesRequestSchema).safeParse(record.body);
    if (error) return sendError(response, 400, z.prettifyError(error));
    if (counts) return sendJson(response, 200, { input_tokens: Math.ceil(text.length / 4) });

    if (data.tools.length > 0) record.conversation = readConversation(data);
    const reply = record.conversation ? await script(record.conversation) : say('Side request');
    if (reply.kind === 'hang') return;
    if (reply.kind === 'fail') return sendError(response, reply.status, 'Scripted failure', reply.headers);
    const message = toMessage(reply, data.model);
    return data.stream ? streamMessage(response, message) : sendJson(response, 200, message);
  }

  return { ...(await serveOnLoopback(handle)), requests };
}

function sendError(response: ServerResponse, status: number, message: string, headers = {}): void {
  sendJson(response, status, { type: 'error', error: { type: errorTypes[status] ?? 'api_error', message } }, headers);
}

const newId = (prefix: string): string => `${prefix}_${randomUUID().replaceAll('-', '')}`;

function toMessage({ content, usage = defaultUsage }: MessageReply, model: string) {
  return {
    id: newId('msg'),
    type: 'message',
    role: 'assistant',
    model,
    content: content.map((block) => (block.type === 'text' ? block : { ...block, id: newId('toolu') })),
    stop_reason: content.some(({ type }) => type === 'tool_use') ? 'tool_use' : 'end_turn',
    stop_sequence: null,
    usage: { cache_creation_input_tokens: 0, cache_read_input_tokens: 0, ...usage },
  };
}

function streamMessage(response: ServerResponse, message: ReturnType<typeof toMessage>): void {
  const { content, stop_reason, usage } = message;
  const send = (type: string, fields = {}): boolean =>
    response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`);
  response.writeHead(200, { 'content-type': 'text/event-stream; charset=utf-8', 'cache-control': 'no-cache' });
  // As in the real API, the true count of output tokens comes only at the end.
  send('message_start', {
    message: { ...message, content: [], stop_reason: null, usage: { ...usage, output_tokens: 1 } },
  });
  send('ping');
  for (const [index, block] of content.entries()) {
    const [empty, delta] =
      block.type === 'text'
        ? [{ text: '' }, { type: 'text_delta', text: block.text }]
        : [{ input: {} }, { type: 'input_json_delta', partial_json: JSON.stringify(block.input) }];
    send('content_block_start', { index, content_block: { ...block, ...empty } });
    send('content_block_delta', { index, delta });
    send('content_block_stop', { index });
  }
  send('message_delta', { delta: { stop_reason, stop_sequence: null }, usage: { output_tokens: usage.output_tokens } });
  send('message_stop');
  response.end();
}
