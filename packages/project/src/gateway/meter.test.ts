import { ALL_APIS } from '@slipway/agents/model-apis';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Health } from './health.ts';
import { Meter, readRequest } from './meter.ts';
import { readRefusal } from './refusals.ts';

const sse = (...events) => events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('');
function meter(api, pieces, model = 'unlisted') {
  const reading = new Meter({ api, model, body: Buffer.alloc(400) }, true);
  for (const piece of pieces) reading.feed(piece);
  return reading.finish();
}

/** Each says 70 fresh tokens, 30 cached and 9 of output. */
const STREAMS = [
  [
    'anthropic',
    { message: { usage: { input_tokens: 50, cache_creation_input_tokens: 20, cache_read_input_tokens: 30 } } },
    { delta: { text: 'Hello' } },
    { delta: { stop_reason: 'end_turn' }, usage: { input_tokens: null, output_tokens: 9 } },
  ],
  [
    'openai',
    { response: { usage: null, error: null } },
    { delta: 'Hello' },
    { response: { usage: { input_tokens: 100, input_tokens_details: { cached_tokens: 30 }, output_tokens: 9 } } },
  ],
  [
    'openai',
    { choices: [{ delta: { content: 'Hello' } }], usage: null },
    { choices: [], usage: { prompt_tokens: 100, prompt_tokens_details: { cached_tokens: 30 }, completion_tokens: 9 } },
  ],
  [
    'google',
    { usageMetadata: { promptTokenCount: 100, candidatesTokenCount: 1 } },
    {
      usageMetadata: {
        promptTokenCount: 100,
        cachedContentTokenCount: 30,
        candidatesTokenCount: 5,
        thoughtsTokenCount: 4,
      },
    },
  ],
];

test.each(STREAMS)('counts a stream of %s the same wherever it is cut (%#)', (api, ...events) => {
  const text = sse(...events);
  const property = fc.property(fc.nat(text.length), (at) => {
    const { usage, error } = meter(api, [text.slice(0, at), text.slice(at)]);
    expect([usage.tokens, error]).toEqual([{ input: 70, cached: 30, output: 9 }, undefined]);
    expect(usage.costUsd).toBeCloseTo(70 * 10e-6 + 30 * 1e-6 + 9 * 50e-6, 10);
  });
  fc.assert(property, { seed: 1, numRuns: 20 });
});

test('a listed model has its price, a stream that is cut off is estimated, and an error within one is seen', () => {
  const aMillion = sse({ response: { usage: { input_tokens: 0, output_tokens: 1e6 } } });
  expect(meter('openai', [aMillion], 'gpt-5').usage.costUsd).toBeCloseTo(10);
  expect(meter('openai', [sse({ delta: 'x'.repeat(80) })]).usage.tokens).toEqual({ input: 100, cached: 0, output: 20 });
  const error = { code: 'rate_limit_exceeded' };
  expect(meter('openai', [sse({ response: { error } })])).toMatchObject({ error, usage: { costUsd: 0 } });
});

test('a request whose cost would not pass the gateway is refused', () => {
  expect(() => readRequest('openai', Buffer.from('{"model":"m","background":true}'), undefined)).toThrow('background');
});

const NOW = Date.parse('2027-01-01T00:00:00Z');
test.each([
  [{ 'retry-after': '30' }, {}, 30],
  [{ 'retry-after': 'Fri, 01 Jan 2027 00:02:00 GMT' }, {}, 120],
  [{ 'retry-after-ms': '1500' }, {}, 1.5],
  [{ 'anthropic-ratelimit-tokens-remaining': '0', 'anthropic-ratelimit-tokens-reset': '2027-01-01T00:01:00Z' }, {}, 60],
  [{ 'x-ratelimit-remaining-tokens': '0', 'x-ratelimit-reset-tokens': '6m0s', 'retry-after': '1' }, {}, 360],
  [{ 'x-ratelimit-remaining-requests': '7', 'x-ratelimit-reset-requests': '9h' }, {}, undefined],
  [{}, { message: 'Rate limit reached. Please try again in 11.5s. Visit us.' }, 11.5],
  [{}, { resets_at: NOW / 1000 + 3600 }, 3600],
  [{}, { details: [{ retryDelay: '34s' }] }, 34],
  [{ 'retry-after': 'soon' }, {}, undefined],
])('reads the reset in %j %j', (headers, error, seconds) => {
  const { resetAt } = readRefusal({ status: 429, headers, body: { error } }, NOW);
  expect(resetAt && (resetAt.getTime() - NOW) / 1000).toBe(seconds);
});

test.each([
  [429, { code: 'insufficient_quota' }, 402],
  [429, { message: 'Request too large for gpt-5 on tokens per min (TPM)' }, 413],
  [400, { details: [{ reason: 'API_KEY_INVALID' }] }, 401],
  [undefined, { type: 'overloaded_error' }, 529],
  [undefined, { code: 'rate_limit_exceeded' }, 429],
])('takes %s with %j for %d', (status, error, meant) => {
  expect(readRefusal({ status, headers: {}, body: { error } }, NOW).status).toBe(meant);
});

test('no reply makes the meter or the reading of a refusal throw, or gives a cost below zero', () => {
  const key = fc.constantFrom('usage', 'error', 'response', 'input_tokens', 'details', 'resets_at', 'choices', 'delta');
  const property = fc.property(fc.constantFrom(...ALL_APIS), fc.object({ key }), fc.string(), (api, body, text) => {
    expect(meter(api, [sse(body)]).usage.costUsd).toBeGreaterThanOrEqual(0);
    readRefusal({ status: 429, headers: { 'retry-after': text }, body }, NOW).resetAt?.toISOString();
  });
  fc.assert(property, { seed: 1 });
});

test("gives up on the fourth failure of the agent's work in a row, and never for a side request or a refusal", () => {
  const health = new Health();
  const fails = (isWork, status, times) =>
    Array.from({ length: times }, () => health.failed(isWork, { status, message: '' }, NOW)?.code).filter(Boolean);
  expect([fails(false, 529, 9), fails(true, 400, 9), fails(true, 529, 3)]).toEqual([[], [], []]);
  health.succeeded(true);
  expect([health.workFailure, fails(true, 529, 3)]).toEqual([undefined, []]);
  health.succeeded(false);
  expect(fails(true, 529, 1)).toEqual(['model-overloaded']);
});
