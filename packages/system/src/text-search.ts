export interface Place {
  start: number;
  end: number;
}

const GRAM = 4;
const MAX_STRIDE = 16;
const HASH_BITS = 18;

function hashAt(text: string, at: number): number {
  const gram =
    text.charCodeAt(at) ^
    (text.charCodeAt(at + 1) << 8) ^
    (text.charCodeAt(at + 2) << 16) ^
    (text.charCodeAt(at + 3) << 24);
  return Math.imul(gram, 0x9e3779b1) >>> (32 - HASH_BITS);
}

/**
 * Finds every occurrence of any of the needles, each of four characters or more, in order. It samples the text at
 * steps that no needle fits between, so its cost hardly grows with their number, as a regular expression's does.
 */
export function searchFor(needles: readonly string[]): (text: string) => Place[] {
  const stride = needles.reduce((least, { length }) => Math.min(least, length - GRAM + 1), MAX_STRIDE);
  const isKnown = new Uint8Array(2 ** HASH_BITS);
  const candidates = new Map<number, Array<{ needle: string; offset: number }>>();
  for (const needle of needles) {
    for (let offset = 0; offset < stride; offset++) {
      const hash = hashAt(needle, offset);
      isKnown[hash] = 1;
      candidates.set(hash, [...(candidates.get(hash) ?? []), { needle, offset }]);
    }
  }
  return (text) => {
    const places: Place[] = [];
    for (let at = 0; at + GRAM <= text.length; at += stride) {
      const hash = hashAt(text, at);
      if (!isKnown[hash]) continue;
      for (const { needle, offset } of candidates.get(hash) ?? []) {
        const start = at - offset;
        if (start >= 0 && text.startsWith(needle, start)) places.push({ start, end: start + needle.length });
      }
    }
    return places.sort(inOrder);
  };
}

/** Of two that start together, the longer comes first. */
export const inOrder = (a: Place, b: Place): number => a.start - b.start || b.end - a.end;
