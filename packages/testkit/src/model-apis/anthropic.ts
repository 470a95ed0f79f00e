import type { ServerResponse } from 'node:http';
import { z } from 'zod';
import { sendJson } from '../loopback.ts';
import { readConversation, type Piece } from './conversation.ts';
import { bearerOf, newId, openEvents, type Block, type Dialect, type Usage } from './dialect.ts';

const blockSchema = z.looseObject({
  type: z.string(),
  text: z.string().optional(),
  id: z.string().default(''),
  name: z.string().default(''),
  tool_use_id: z.string().default(''),
  is_error: z.boolean().default(false),
  content: z.unknown().optional(),
});
const contentSchema = z.preprocess(
  (content) => (typeof content === 'string' ? [{ type: 'text', text: content }] : content),
  z.array(blockSchema),
);

const countRequestSchema = z.looseObject({
  model: z.string().min(1),
  system: contentSchema.default([]),
  messages: z.array(z.looseObject({ role: z.enum(['user', 'assistant', 'system']), content: contentSchema })).min(1),
  tools: z.array(z.looseObject({ name: z.string() })).default([]),
  stream: z.boolean().optional(),
});
const requestSchema = countRequestSchema.extend({ max_tokens: z.int().positive() });
const headersSchema = z.object({ 'anthropic-version': z.string() });

const ERROR_TYPES: Record<number, string> = {
  400: 'invalid_request_error',
  401: 'authentication_error',
  402: 'billing_error',
  403: 'permission_error',
  404: 'not_found_error',
  413: 'request_too_large',
  429: 'rate_limit_error',
  529: 'overloaded_error',
};

function piecesOf(role: 'user' | 'assistant' | 'system', block: z.infer<typeof blockSchema>): Piece[] {
  if (role === 'assistant') return [{ kind: 'model', call: block }];
  if (block.type !== 'tool_result') return block.text === undefined ? [] : [{ kind: role, text: block.text }];
  const text = contentSchema
    .parse(block.content ?? [])
    .flatMap((part) => part.text ?? [])
    .join('\n');
  return [{ kind: 'result', id: block.tool_use_id, text, isError: block.is_error }];
}

const toMessage = (model: string, content: Block[], usage: Usage) => ({
  id: newId('msg'),
  type: 'message',
  role: 'assistant',
  model,
  content: content.map((block) => (block.type === 'text' ? block : { ...block, id: newId('toolu') })),
  stop_reason: content.some(({ type }) => type === 'tool_use') ? 'tool_use' : 'end_turn',
  stop_sequence: null,
  usage: { cache_creation_input_tokens: 0, cache_read_input_tokens: 0, ...usage },
});

function streamMessage(response: ServerResponse, message: ReturnType<typeof toMessage>): void {
  const { content, stop_reason, usage } = message;
  const send = openEvents(response);
  // As in the real API, the true count of output tokens comes only at the end.
  send({
    type: 'message_start',
    message: { ...message, content: [], stop_reason: null, usage: { ...usage, output_tokens: 1 } },
  });
  send({ type: 'ping' });
  for (const [index, block] of content.entries()) {
    const [empty, delta] =
      block.type === 'text'
        ? [{ text: '' }, { type: 'text_delta', text: block.text }]
        : [{ input: {} }, { type: 'input_json_delta', partial_json: JSON.stringify(block.input) }];
    send({ type: 'content_block_start', index, content_block: { ...block, ...empty } });
    send({ type: 'content_block_delta', index, delta });
    send({ type: 'content_block_stop', index });
  }
  const delta = { stop_reason, stop_sequence: null };
  send({ type: 'message_delta', delta, usage: { output_tokens: usage.output_tokens } });
  send({ type: 'message_stop' });
  response.end();
}

/** The Messages API. */
export const anthropic: Dialect = {
  path: /^\/v1\/messages(\/count_tokens)?$/,
  keyOf: (headers) => headers['x-api-key'] ?? bearerOf(headers),
  errorBody: (status, message) => ({ type: 'error', error: { type: ERROR_TYPES[status] ?? 'api_error', message } }),
  read(body, path, headers) {
    headersSchema.parse(headers);
    const counts = path.endsWith('/count_tokens');
    const { model, system, messages, tools, stream } = (counts ? countRequestSchema : requestSchema).parse(body);
    const pieces = [{ role: 'system' as const, content: system }, ...messages].flatMap(({ role, content }) =>
      content.flatMap((block) => piecesOf(role, block)),
    );
    return {
      conversation: readConversation(model, counts ? [] : tools.map(({ name }) => name), pieces),
      answer(response, content, usage) {
        if (counts) return sendJson(response, 200, { input_tokens: Math.ceil(JSON.stringify(body).length / 4) });
        const message = toMessage(model, content, usage);
        return stream ? streamMessage(response, message) : sendJson(response, 200, message);
      },
    };
  },
};
