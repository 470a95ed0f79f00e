const graphemes = new Intl.Segmenter();

/** At most `limit` UTF-16 units, ending in an ellipsis if it was cut, and never inside a character. */
export function cutText(text: string, limit: number): string {
  if (text.length <= limit) return text;
  if (limit < 1) return '';
  const end = graphemes.segment(text.slice(0, limit + 1)).containing(limit - 1)?.index;
  return `${text.slice(0, end).trimEnd()}…`;
}
