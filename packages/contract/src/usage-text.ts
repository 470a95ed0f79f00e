import type { Tokens } from './usage.ts';

export const totalTokens = ({ input, cached, output }: Tokens): number => input + cached + output;

export const formatUsd = (usd: number): string => `$${usd.toFixed(usd > 0 && usd < 0.01 ? 4 : 2)}`;

/** As `Intl` writes a compact number. Its first use would take a fifth of a command's time. */
export function formatTokens(tokens: number): string {
  const inUnitsOf = (power: number): number => Math.round((tokens * 10) / 1000 ** power) / 10;
  const power = [0, 1, 2, 3].find((one) => inUnitsOf(one) < 1000) ?? 4;
  return `${inUnitsOf(power)}${['', 'K', 'M', 'B', 'T'][power]}`;
}

export const describeTokens = ({ input, cached, output }: Tokens): string =>
  `${formatTokens(input)} in, ${formatTokens(cached)} cached, ${formatTokens(output)} out`;
