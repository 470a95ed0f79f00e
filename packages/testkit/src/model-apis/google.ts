import { z } from 'zod';
import { sendJson } from '../loopback.ts';
import { readConversation, type Piece } from './conversation.ts';
import { allInputOf, openEvents, type Dialect } from './dialect.ts';

const partSchema = z.looseObject({
  text: z.string().optional(),
  functionCall: z.looseObject({ name: z.string() }).optional(),
  functionResponse: z.looseObject({ name: z.string(), response: z.record(z.string(), z.unknown()) }).optional(),
});
const requestSchema = z.looseObject({
  systemInstruction: z.looseObject({ parts: z.array(partSchema) }).default({ parts: [] }),
  contents: z.array(z.looseObject({ role: z.enum(['user', 'model']), parts: z.array(partSchema) })).min(1),
  tools: z
    .array(z.looseObject({ functionDeclarations: z.array(z.looseObject({ name: z.string() })).default([]) }))
    .default([]),
  generationConfig: z.looseObject({ responseMimeType: z.string().optional() }).optional(),
});

const PATH = /^\/v1beta\/models\/([\w.-]+):(generateContent|streamGenerateContent)$/;
const STATUSES: Record<number, string> = {
  400: 'INVALID_ARGUMENT',
  401: 'UNAUTHENTICATED',
  403: 'PERMISSION_DENIED',
  404: 'NOT_FOUND',
  429: 'RESOURCE_EXHAUSTED',
  503: 'UNAVAILABLE',
};

function piecesOf(role: 'user' | 'model' | 'system', part: z.infer<typeof partSchema>): Piece[] {
  const { text, functionCall: call, functionResponse: result } = part;
  if (role === 'model') return [{ kind: 'model', call: call && { id: call.name, name: call.name } }];
  if (!result) return text === undefined ? [] : [{ kind: role, text }];
  const { name, response } = result;
  return [{ kind: 'result', id: name, text: Object.values(response).join('\n'), isError: 'error' in response }];
}

/** The Gemini API. */
export const google: Dialect = {
  path: PATH,
  keyOf: (headers) => headers['x-goog-api-key'],
  errorBody: (code, message) => ({ error: { code, message, status: STATUSES[code] ?? 'INTERNAL' } }),
  read(body, path) {
    const [, model = '', method] = PATH.exec(path) ?? [];
    const { systemInstruction, contents, tools, generationConfig } = requestSchema.parse(body);
    const pieces = [{ ...systemInstruction, role: 'system' as const }, ...contents].flatMap(({ role, parts }) =>
      parts.flatMap((part) => piecesOf(role, part)),
    );
    const names = tools.flatMap(({ functionDeclarations }) => functionDeclarations.map(({ name }) => name));
    const asText = (text: string): string =>
      generationConfig?.responseMimeType === 'application/json' ? JSON.stringify({ text }) : text;
    return {
      conversation: readConversation(model, names, pieces),
      answer(response, content, used) {
        const parts = content.map((block) =>
          block.type === 'text'
            ? { text: asText(block.text) }
            : { functionCall: { name: block.name, args: block.input } },
        );
        const whole = {
          candidates: [{ content: { role: 'model', parts }, finishReason: 'STOP', index: 0 }],
          usageMetadata: {
            promptTokenCount: allInputOf(used),
            cachedContentTokenCount: used.cache_read_input_tokens,
            candidatesTokenCount: used.output_tokens,
            totalTokenCount: allInputOf(used) + used.output_tokens,
          },
          modelVersion: model,
        };
        if (method === 'generateContent') return sendJson(response, 200, whole);
        openEvents(response)(whole);
        response.end();
      },
    };
  },
};
