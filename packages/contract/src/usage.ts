import { z } from 'zod';
import { totalTokens } from './usage-text.ts';

const count = z.number().min(0).max(Number.MAX_SAFE_INTEGER);

/** `input` leaves out `cached`, which were read from the provider's cache. `output` includes reasoning. */
export const tokensSchema = z.object({ input: count, cached: count, output: count });
export type Tokens = z.infer<typeof tokensSchema>;

export const usageSchema = z.object({ costUsd: count, tokens: tokensSchema });
export type Usage = z.infer<typeof usageSchema>;

export const NO_TOKENS: Tokens = { input: 0, cached: 0, output: 0 };
export const NO_USAGE: Usage = { costUsd: 0, tokens: NO_TOKENS };

const combine =
  (operate: (one: number, other: number) => number) =>
  ({ costUsd, tokens }: Usage, other: Usage): Usage => ({
    costUsd: operate(costUsd, other.costUsd),
    tokens: {
      input: operate(tokens.input, other.tokens.input),
      cached: operate(tokens.cached, other.tokens.cached),
      output: operate(tokens.output, other.tokens.output),
    },
  });

export const addUsage = combine((one, other) => one + other);

/** What a running total has gained since an earlier one. A total that is repeated, or late, adds nothing. */
export const usageSince = combine((total, earlier) => Math.max(0, total - earlier));

export const isUnused = ({ costUsd, tokens }: Usage): boolean => costUsd === 0 && totalTokens(tokens) === 0;
