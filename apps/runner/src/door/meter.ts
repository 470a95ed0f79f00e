import { calcPrice } from '@pydantic/genai-prices';
import { createParser } from 'eventsource-parser';
import { z } from 'zod';

/** In dollars a token. A model that the price list lacks is counted dearly, so that the budget still holds. */
const UNKNOWN_MODEL = { input: 10e-6, cacheRead: 1e-6, output: 50e-6 };
const CHARACTERS_PER_TOKEN = 4;

const tokens = z.number().min(0).nullish();
const usageSchema = z.object({
  input_tokens: tokens,
  output_tokens: tokens,
  cache_creation_input_tokens: tokens,
  cache_read_input_tokens: tokens,
  cache_creation: z.object({ ephemeral_1h_input_tokens: tokens }).nullish(),
});
type Usage = z.infer<typeof usageSchema>;

const messageSchema = z.object({ model: z.string().optional(), usage: usageSchema.optional() });
const eventSchema = messageSchema.extend({ message: messageSchema.optional() });

function priceOf(model: string, usage: Usage): number {
  const [written, read, output] = [
    usage.cache_creation_input_tokens ?? 0,
    usage.cache_read_input_tokens ?? 0,
    usage.output_tokens ?? 0,
  ];
  const fresh = (usage.input_tokens ?? 0) + written;
  // Anthropic counts cached tokens apart from the input; the price list counts them as part of it.
  const counted = {
    input_tokens: fresh + read,
    cache_write_tokens: written,
    cache_write_1h_tokens: Math.min(written, usage.cache_creation?.ephemeral_1h_input_tokens ?? 0),
    cache_read_tokens: read,
    output_tokens: output,
  };
  const listed = calcPrice(counted, model, { providerId: 'anthropic' })?.total_price;
  return listed ?? fresh * UNKNOWN_MODEL.input + read * UNKNOWN_MODEL.cacheRead + output * UNKNOWN_MODEL.output;
}

const requestSchema = z.object({ model: z.string(), max_tokens: z.number().positive() });

/** The most that a request can cost, if its text is dense and none of it is cached. */
export function mostUsdFor(body: Buffer): number {
  const { data, error } = requestSchema.safeParse(JSON.parse(body.toString()));
  if (error) throw new Error('A request needs `model` and `max_tokens`.');
  return priceOf(data.model, {
    cache_creation_input_tokens: Math.ceil(body.length / 2),
    output_tokens: data.max_tokens,
  });
}

/** Reads one reply of the Messages API as it passes, streamed or not, and says what it cost. */
export function createMeter(streamed: boolean): { feed(text: string): void; costUsd(): number } {
  let model = '';
  let usage: Usage = {};
  let body = '';
  let unmeteredCharacters = 0;
  const read = (json: string): void => {
    let event: z.infer<typeof eventSchema>;
    try {
      event = eventSchema.parse(JSON.parse(json));
    } catch {
      return;
    }
    const message = event.message ?? event;
    model = message.model ?? model;
    usage = {
      ...usage,
      ...Object.fromEntries(Object.entries(message.usage ?? {}).filter(([, value]) => value !== null)),
    };
    if (message.usage) unmeteredCharacters = 0;
  };
  const parser = createParser({
    onEvent({ event, data }) {
      if (event === 'message_start' || event === 'message_delta') read(data);
      if (event === 'content_block_delta') unmeteredCharacters += Math.max(0, data.length - DELTA_WRAPPER.length);
    },
  });
  return {
    feed: (text) => (streamed ? parser.feed(text) : void (body += text)),
    costUsd() {
      if (!streamed) read(body);
      // The count of output comes last, so a stream that was cut off is estimated.
      return priceOf(model, {
        ...usage,
        output_tokens: (usage.output_tokens ?? 0) + Math.ceil(unmeteredCharacters / CHARACTERS_PER_TOKEN),
      });
    },
  };
}

const DELTA_WRAPPER = '{"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":""}}';
