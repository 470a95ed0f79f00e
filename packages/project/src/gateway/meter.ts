import type { ModelApi } from '@slipway/agents/model-apis';
import { parseJson } from '@slipway/contract/json';
import { NO_TOKENS, type Usage } from '@slipway/contract/usage';
import { createParser } from 'eventsource-parser';
import { z } from 'zod';
import { priceOf, type Counts } from './prices.ts';
import { READERS } from './replies.ts';

const CHARACTERS_PER_TOKEN = 4;
/** For a request that sets no limit to its output. */
const MOST_OUTPUT_TOKENS = 128_000;

const limit = z.number().positive().nullish();
const requestSchema = z.object({
  model: z.string().optional(),
  max_tokens: limit,
  max_output_tokens: limit,
  max_completion_tokens: limit,
  generationConfig: z.object({ maxOutputTokens: limit }).nullish(),
  // Its cost would never pass the gateway.
  background: z.literal(false).nullish(),
  tools: z.array(z.unknown()).nullish(),
  input: z.array(z.object({ type: z.string().optional() })).catch([]),
});

export interface MeteredRequest {
  api: ModelApi;
  model: string;
  body: Buffer;
  /** The most that it can cost, if its text is dense and none of it is cached. */
  mostUsd: number;
  /** It offers tools, as the agent's own work does and a request for a title or a summary does not. */
  isWork: boolean;
}

export function readRequest(api: ModelApi, body: Buffer, modelInPath: string | undefined): MeteredRequest {
  const { data, error } = requestSchema.safeParse(JSON.parse(body.toString()));
  if (error) throw new Error(`Slipway's gateway cannot meter this request. ${z.prettifyError(error)}`);
  const model = modelInPath ?? data.model;
  if (!model) throw new Error('A request needs `model`.');
  const input = Math.ceil(body.length / 2);
  const output =
    data.max_tokens ?? data.max_output_tokens ?? data.max_completion_tokens ?? data.generationConfig?.maxOutputTokens;
  const mostUsd = priceOf(api, model, { input, written: input, cached: 0, output: output ?? MOST_OUTPUT_TOKENS });
  const isWork = Boolean(data.tools?.length) || data.input.some(({ type }) => type === 'additional_tools');
  return { api, model, body, mostUsd, isWork };
}

/** Reads one successful reply as it passes, streamed or not. */
export class Meter {
  private counts: Counts | undefined;
  private model: string;
  private error: object | undefined;
  private whole = '';
  private unmeteredCharacters = 0;
  private readonly parser = createParser({ onEvent: ({ data }) => this.read(data) });

  constructor(
    private readonly request: Pick<MeteredRequest, 'api' | 'model' | 'body'>,
    private readonly isStreamed: boolean,
  ) {
    this.model = request.model;
  }

  feed(text: string): void {
    if (this.isStreamed) this.parser.feed(text);
    else this.whole += text;
  }

  /** The counts come last, so those of a reply that was cut off are estimated. */
  finish(): { usage: Usage; error: object | undefined } {
    if (!this.isStreamed) this.read(this.whole);
    const { api, body } = this.request;
    // A request that was refused within the stream has used nothing.
    const guess = { ...NO_TOKENS, input: this.error ? 0 : Math.ceil(body.length / CHARACTERS_PER_TOKEN) };
    const counts = { ...(this.counts ?? guess) };
    counts.output += Math.ceil(this.unmeteredCharacters / CHARACTERS_PER_TOKEN);
    const { input, cached, output } = counts;
    return {
      usage: { costUsd: priceOf(api, this.model, counts), tokens: { input, cached, output } },
      error: this.error,
    };
  }

  private read(json: string): void {
    const { model, counts, characters = 0, error } = READERS[this.request.api].safeParse(parseJson(json)).data ?? {};
    this.model = model || this.model;
    this.error ??= error;
    this.unmeteredCharacters = counts ? 0 : this.unmeteredCharacters + characters;
    if (!counts) return;
    const given = Object.entries(counts).filter(([, value]) => value !== undefined);
    this.counts = { ...NO_TOKENS, ...this.counts, ...Object.fromEntries(given) };
  }
}
