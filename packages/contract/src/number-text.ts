export const countOf = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

export function formatBytes(bytes: number): string {
  const power = [1, 2, 3, 4].findLast((one) => bytes >= 0.9995 * 1000 ** one) ?? 0;
  const value = bytes / 1000 ** power;
  return `${Number(value.toFixed(value < 100 && power > 0 ? 1 : 0))} ${['B', 'kB', 'MB', 'GB', 'TB'][power]}`;
}
