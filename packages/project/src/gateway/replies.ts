import type { ModelApi } from '@slipway/agents/model-apis';
import { z } from 'zod';
import type { Counts } from './prices.ts';

/** What one event of a stream, or a whole reply, says. Its counts are totals so far. */
export interface Reading {
  model?: string;
  counts?: Partial<Counts>;
  /** Output that no count covers yet. */
  characters?: number;
  /** A stream that began well can still end in an error. */
  error?: object;
}

const count = z.number().min(0).max(1e12).optional().catch(undefined);
const text = z.string().optional().catch(undefined);
/** Whatever does not fit is taken as absent, so that one odd field loses no other. */
const part = <Shape extends z.ZodRawShape>(shape: Shape) => z.object(shape).optional().catch(undefined);
const error = z.looseObject({}).optional().catch(undefined);

const anthropicMessage = {
  model: text,
  usage: part({
    input_tokens: count,
    output_tokens: count,
    cache_creation_input_tokens: count,
    cache_read_input_tokens: count,
    cache_creation: part({ ephemeral_1h_input_tokens: count }),
  }),
};
const anthropic = z
  .object({
    ...anthropicMessage,
    error,
    message: part(anthropicMessage),
    delta: part({ text, thinking: text, partial_json: text }),
  })
  .transform((event): Reading => {
    const { model, usage } = event.message ?? event;
    const written = usage?.cache_creation_input_tokens;
    const counts = usage && {
      // Anthropic counts what it writes to the cache apart from the input.
      input: usage.input_tokens === undefined ? undefined : usage.input_tokens + (written ?? 0),
      cached: usage.cache_read_input_tokens,
      output: usage.output_tokens,
      written,
      writtenForAnHour: usage.cache_creation?.ephemeral_1h_input_tokens,
    };
    return { model, counts, characters: Object.values(event.delta ?? {}).join('').length, error: event.error };
  });

/** For the APIs that count cached tokens as part of the input. */
const apart = (all = 0, cached = 0, output = 0): Counts => ({ input: Math.max(0, all - cached), cached, output });

const details = part({ cached_tokens: count });
const openaiResponse = {
  model: text,
  error,
  usage: part({
    input_tokens: count,
    output_tokens: count,
    input_tokens_details: details,
    prompt_tokens: count,
    completion_tokens: count,
    prompt_tokens_details: details,
  }),
};
const openai = z
  .object({
    ...openaiResponse,
    type: text,
    code: text,
    message: text,
    delta: text,
    response: part(openaiResponse),
    choices: z.array(z.object({ delta: z.unknown().optional() })).catch([]),
  })
  .transform(({ type, code, message, delta = '', choices, ...event }): Reading => {
    const { model, usage, error: failure } = event.response ?? event;
    const cached = (usage?.input_tokens_details ?? usage?.prompt_tokens_details)?.cached_tokens;
    return {
      model,
      counts:
        usage &&
        apart(usage.input_tokens ?? usage.prompt_tokens, cached, usage.output_tokens ?? usage.completion_tokens),
      characters: delta.length + choices.map((choice) => JSON.stringify(choice.delta)).join('').length,
      error: failure ?? (type === 'error' ? { code, message } : undefined),
    };
  });

const google = z
  .object({
    modelVersion: text,
    error,
    usageMetadata: part({
      promptTokenCount: count,
      toolUsePromptTokenCount: count,
      cachedContentTokenCount: count,
      candidatesTokenCount: count,
      thoughtsTokenCount: count,
    }),
  })
  .transform(({ modelVersion: model, usageMetadata: usage, error: failure }): Reading => {
    const input = (usage?.promptTokenCount ?? 0) + (usage?.toolUsePromptTokenCount ?? 0);
    const output = (usage?.candidatesTokenCount ?? 0) + (usage?.thoughtsTokenCount ?? 0);
    return {
      model,
      counts: input > 0 || output > 0 ? apart(input, usage?.cachedContentTokenCount, output) : undefined,
      error: failure,
    };
  });

export const READERS: Record<ModelApi, z.ZodType<Reading>> = { anthropic, openai, google };
