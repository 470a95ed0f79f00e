const graphemes = new Intl.Segmenter();

/** As `cutText`, with a limit in bytes of UTF-8. */
export function cutToBytes(text: string, bytes: number): string {
  if (Buffer.byteLength(text) <= bytes) return text;
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(bytes - Buffer.byteLength('…')));
  return cutText(text, read + 1);
}

/** At most `limit` UTF-16 units, ending in an ellipsis if it was cut, and never inside a character. */
export function cutText(text: string, limit: number): string {
  if (text.length <= limit) return text;
  if (limit < 1) return '';
  const end = graphemes.segment(text.slice(0, limit + 1)).containing(limit - 1)?.index;
  return `${text.slice(0, end).trimEnd()}…`;
}
