/** A tidied path or pattern, split up. One that is not a file also stands for all that lies beneath it. */
export interface PathPattern {
  text: string;
  parts: readonly string[];
  isFile: boolean;
  /** `*` and `?` in it are wildcards. */
  isWild: boolean;
}

const hasExtension = (name: string): boolean => name.lastIndexOf('.') > 0;

export function patternOf(text: string): PathPattern {
  const parts = text.split('/');
  return { text, parts, isFile: hasExtension(parts.at(-1) ?? ''), isWild: /[*?]/.test(text) };
}

interface Sequence<Item> {
  items: ArrayLike<Item>;
  isStar: (item: Item) => boolean;
}

/**
 * Walks both sequences at once, each place once. A star takes any number of the other's items, up to `mayTake`.
 * `isEnd` says when the walk has succeeded.
 */
function canMeet<Item>(
  [one, other]: readonly [Sequence<Item>, Sequence<Item>],
  rules: {
    agree: (one: Item, other: Item) => boolean;
    isEnd: (oneHasEnded: boolean, otherHasEnded: boolean) => boolean;
    mayTake: readonly [ofOne: number, ofOther: number];
  },
): boolean {
  const width = other.items.length + 1;
  const places = new Set([0]);
  for (const place of places) {
    const [i, j] = [Math.floor(place / width), place % width];
    const [a, b] = [one.items[i], other.items[j]];
    if (rules.isEnd(a === undefined, b === undefined)) return true;
    const [isStarA, isStarB] = [a !== undefined && one.isStar(a), b !== undefined && other.isStar(b)];
    if (isStarA || (isStarB && i < rules.mayTake[0])) places.add(place + width);
    if (isStarB || (isStarA && j < rules.mayTake[1])) places.add(place + 1);
    if (a !== undefined && b !== undefined && !isStarA && !isStarB && rules.agree(a, b)) places.add(place + width + 1);
  }
  return false;
}

const letters = (name: string): Sequence<string> => ({ items: name, isStar: (letter) => letter === '*' });

const namesMeet = (one: string, other: string): boolean =>
  canMeet([letters(one), letters(other)], {
    agree: (a, b) => a === b || a === '?' || b === '?',
    isEnd: (a, b) => a && b,
    mayTake: [one.length, other.length],
  });

/** Whether some file could lie in both. */
export function pathsOverlap(one: PathPattern, other: PathPattern): boolean {
  for (let at = 0; ; at++) {
    const [a, b] = [one.parts[at], other.parts[at]];
    if (a === undefined || b === undefined) return true;
    if ((one.isWild && /[*?]/.test(a)) || (other.isWild && /[*?]/.test(b))) break;
    if (a !== b) return false;
  }
  const names = ({ parts }: PathPattern): Sequence<string> => ({ items: parts, isStar: (name) => name === '**' });
  // `**` stands for folders, so `**/*.ts` finds nothing beneath README.md.
  const folders = ({ parts, isFile }: PathPattern): number => parts.length - Number(isFile);
  return canMeet([names(one), names(other)], {
    agree: namesMeet,
    isEnd: (a, b) => a || b,
    mayTake: [folders(one), folders(other)],
  });
}
