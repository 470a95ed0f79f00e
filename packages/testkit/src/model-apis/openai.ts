import { z } from 'zod';
import { sendJson } from '../loopback.ts';
import { readConversation, type Piece } from './conversation.ts';
import { allInputOf, bearerOf, newId, openEvents, type Block, type Dialect } from './dialect.ts';

const textsSchema = z.union([
  z.string().transform((text) => [text]),
  z.array(z.looseObject({ text: z.string().optional() })).transform((parts) => parts.flatMap(({ text }) => text ?? [])),
]);
const toolsSchema = z
  .array(z.looseObject({ name: z.string().optional(), tools: z.array(z.looseObject({ name: z.string() })).optional() }))
  .transform((tools) =>
    tools.flatMap(({ name, tools: inner }) => inner?.map((tool) => nameIn(name, tool.name)) ?? name ?? []),
  )
  .default([]);
const itemSchema = z.looseObject({
  type: z.string().default('message'),
  role: z.string().optional(),
  content: textsSchema.nullish(),
  output: textsSchema.optional(),
  call_id: z.string().default(''),
  name: z.string().default(''),
  namespace: z.string().optional(),
  tools: toolsSchema,
});
const requestSchema = z.looseObject({
  model: z.string().min(1),
  instructions: z.string().default(''),
  input: z.array(itemSchema).min(1),
  tools: toolsSchema,
  stream: z.boolean().optional(),
});

const nameIn = (namespace: string | undefined, name: string): string =>
  namespace && namespace !== 'functions' ? `${namespace}__${name}` : name;

function piecesOf({ type, role, content, output, call_id: id, ...call }: z.infer<typeof itemSchema>): Piece[] {
  // Codex puts a header of its own before a tool's output.
  if (output) return [{ kind: 'result', id, text: output.join('').replace(/^[^]*?^Output:\n/m, ''), isError: false }];
  if (type.endsWith('_call') || role === 'assistant')
    return [{ kind: 'model', call: { id, name: nameIn(call.namespace, call.name) } }];
  return (content ?? []).map((text) => ({ kind: role === 'user' ? 'user' : 'system', text }));
}

function toItem(block: Block): object {
  if (block.type === 'text') {
    const content = [{ type: 'output_text', text: block.text, annotations: [] }];
    return { type: 'message', id: newId('msg'), role: 'assistant', status: 'completed', content };
  }
  const call = { id: newId('fc'), call_id: newId('call'), status: 'completed' };
  if ('source' in block.input)
    return { ...call, type: 'custom_tool_call', name: block.name, input: block.input.source };
  const [, namespace, name = block.name] = /^(mcp__.+?)__(.+)$/.exec(block.name) ?? [];
  return { ...call, type: 'function_call', namespace, name, arguments: JSON.stringify(block.input) };
}

const ERROR_CODES: Record<number, string> = { 401: 'invalid_api_key', 429: 'rate_limit_exceeded' };

/** The Responses API. */
export const openai: Dialect = {
  path: /^\/v1\/responses$/,
  keyOf: bearerOf,
  errorBody: (status, message) => ({
    error: {
      message,
      type: status < 500 ? 'invalid_request_error' : 'server_error',
      code: ERROR_CODES[status] ?? null,
    },
  }),
  read(body) {
    const { model, instructions, input, tools, stream } = requestSchema.parse(body);
    const pieces: Piece[] = [{ kind: 'system', text: instructions }, ...input.flatMap(piecesOf)];
    return {
      conversation: readConversation(model, [...tools, ...input.flatMap((item) => item.tools)], pieces),
      answer(response, content, used) {
        const usage = {
          input_tokens: allInputOf(used),
          input_tokens_details: { cached_tokens: used.cache_read_input_tokens ?? 0 },
          output_tokens: used.output_tokens,
          output_tokens_details: { reasoning_tokens: 0 },
          total_tokens: allInputOf(used) + used.output_tokens,
        };
        const started = { id: newId('resp'), object: 'response', created_at: Math.floor(Date.now() / 1000), model };
        const whole = { ...started, status: 'completed', output: content.map(toItem), usage };
        if (!stream) return sendJson(response, 200, whole);
        const send = openEvents(response);
        send({ type: 'response.created', response: { ...started, status: 'in_progress', usage: null } });
        for (const [index, item] of whole.output.entries())
          send({ type: 'response.output_item.done', output_index: index, item });
        send({ type: 'response.completed', response: whole });
        response.end();
      },
    };
  },
};
