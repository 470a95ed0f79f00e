import type { Tokens } from './usage.ts';

export const totalTokens = ({ input, cached, output }: Tokens): number => input + cached + output;

export const formatUsd = (usd: number): string => `$${usd.toFixed(usd > 0 && usd < 0.01 ? 4 : 2)}`;

export const formatTokens = (tokens: number): string =>
  new Intl.NumberFormat('en', { notation: 'compact', maximumFractionDigits: 1 }).format(tokens);

export const describeTokens = ({ input, cached, output }: Tokens): string =>
  `${formatTokens(input)} in, ${formatTokens(cached)} cached, ${formatTokens(output)} out`;
