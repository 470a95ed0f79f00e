import { calcPrice } from '@pydantic/genai-prices';
import type { ModelApi } from '@slipway/agents/model-apis';
import type { Tokens } from '@slipway/contract/usage';

/** In dollars a token. A model that the price list lacks is counted dearly, so that the budget still holds. */
const UNKNOWN_MODEL = { input: 10e-6, cached: 1e-6, output: 50e-6 };

/** `written` is the part of `input` that went into the cache, which costs more. Of that, some is kept for an hour. */
export interface Counts extends Tokens {
  written?: number;
  writtenForAnHour?: number;
}

export function priceOf(api: ModelApi, model: string, counts: Counts): number {
  const { input, cached, output, written = 0, writtenForAnHour = 0 } = counts;
  const listed = calcPrice(
    {
      input_tokens: input + cached,
      cache_write_tokens: written,
      cache_write_1h_tokens: Math.min(written, writtenForAnHour),
      cache_read_tokens: cached,
      output_tokens: output,
    },
    model,
    { providerId: api },
  );
  return (
    listed?.total_price ?? input * UNKNOWN_MODEL.input + cached * UNKNOWN_MODEL.cached + output * UNKNOWN_MODEL.output
  );
}
