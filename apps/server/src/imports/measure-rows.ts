/** Nothing, a ruled line, or the fence that comes along when a table is copied from a chat. */
export const FILLER = /^[-–—=_*`~\s]*$/;

export interface RowSize {
  cells: number;
  /** It has nothing but filler. */
  isEmpty: boolean;
}

/** Past the first quote that is not doubled. */
function endOfQuote(text: string, start: number): number {
  let end = text.indexOf('"', start + 1);
  while (end >= 0 && text[end + 1] === '"') end = text.indexOf('"', end + 2);
  return end < 0 ? text.length : end + 1;
}

/**
 * Splits a text as the lenient parser does, and many times quicker, since it builds no cells. It ends with the first
 * row of more than `mostCells`, which it does not read to its end.
 */
export function* measureRows(text: string, delimiter: string, mostCells: number): Generator<RowSize> {
  const endsCell = (at: number): boolean => at >= text.length || text[at] === delimiter || text[at] === '\n';
  for (let at = 0; at < text.length;) {
    const row = { cells: 0, isEmpty: true };
    do {
      while (!endsCell(at) && /\s/.test(text.charAt(at))) at++;
      const start = at;
      const afterQuote = text[at] === '"' ? (at = endOfQuote(text, at)) : -1;
      while (!endsCell(at)) at++;
      if (row.isEmpty && at > start)
        row.isEmpty = FILLER.test(at === afterQuote ? text.slice(start + 1, at - 1) : text.slice(start, at));
      if (++row.cells > mostCells) return yield row;
    } while (text[at++] === delimiter);
    yield row;
  }
}
