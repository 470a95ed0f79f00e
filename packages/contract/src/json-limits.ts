import { limits } from './limits.ts';

const count = (number: number): string => number.toLocaleString('en');

function endOfString(json: string, start: number): number {
  for (let end = json.indexOf('"', start + 1); end >= 0; end = json.indexOf('"', end + 1)) {
    let backslashes = 0;
    while (json[end - backslashes - 1] === '\\') backslashes++;
    if (backslashes % 2 === 0) return end;
  }
  return json.length;
}

/**
 * Says which limit a JSON text passes, if any, without building its value. Parsed, `[[[` or `{},{},` takes 50 times its
 * size in memory, and a schema then makes an issue of each item.
 */
export function exceededJsonLimit(
  json: string,
  { jsonDepth, jsonValues }: Record<'jsonDepth' | 'jsonValues', number> = limits,
): string | undefined {
  let [depth, values] = [0, 1];
  for (let at = 0; at < json.length; at++) {
    const character = json[at];
    if (character === '"') at = endOfString(json, at);
    else if (character === ']' || character === '}') depth--;
    else if (character === '[' || character === '{') {
      if (++depth > jsonDepth) return `is nested more than ${count(jsonDepth)} levels deep`;
      // Counts its first item, or stands for it if it is empty.
      values++;
    } else if (character === ',') values++;
    if (values > jsonValues) return `holds more than ${count(jsonValues)} values`;
  }
  return undefined;
}
