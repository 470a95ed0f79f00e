export const MASK = '[masked]';

/** Anything shorter would match ordinary text. */
const MIN_CHARACTERS = 6;
/** A line of a multi-line secret counts by itself from this length. */
const MIN_LINE_CHARACTERS = 16;

const escapeForPattern = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** The base64 of a value depends on its offset in the encoded text. Each form holds what the value alone decides. */
function base64Forms(value: string): string[] {
  const bytes = Buffer.from(value);
  return [0, 1, 2].map((offset) =>
    Buffer.concat([Buffer.alloc(offset), bytes])
      .toString('base64')
      .slice(Math.ceil((offset * 4) / 3), Math.floor(((offset + bytes.length) * 4) / 3)),
  );
}

function spellingsOf(value: string): string[] {
  const json = JSON.stringify(value).slice(1, -1);
  const inUrl = encodeURIComponent(Buffer.from(value).toString());
  const strictlyInUrl = inUrl.replace(/[!'()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);
  const lines = value.split(/\r?\n/).map((line) => line.trim());
  return [
    value,
    json,
    JSON.stringify(json).slice(1, -1),
    json.replaceAll('/', '\\/'),
    json.replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`),
    inUrl,
    strictlyInUrl,
    strictlyInUrl.replaceAll('%2F', '/'),
    strictlyInUrl.replaceAll('%20', '+'),
    new URLSearchParams({ value }).toString().slice('value='.length),
    ...(lines.length > 1
      ? lines.filter((line) => line.length >= MIN_LINE_CHARACTERS && !line.startsWith('-----'))
      : []),
    ...base64Forms(value).flatMap((form) => [form, form.replaceAll('+', '-').replaceAll('/', '_')]),
  ].filter((spelling) => spelling.length >= MIN_CHARACTERS);
}

/** Where `base64` and PEM break their lines, in plain text or in JSON. */
const WRAP = /(?<=[A-Za-z0-9+/]{60})(?:\r?\n|\\n)(?=[A-Za-z0-9+/])/g;

/** Secret values by name, recognised as they are and in base64, URL and JSON encoding. */
export class KnownSecrets {
  private readonly names = new Map<string, string>();
  private pattern: RegExp | undefined;
  /** How many characters a reader of a stream must hold back to see every secret whole. */
  longest = 0;

  add(name: string, value: string): void {
    if (value.length < MIN_CHARACTERS) return;
    for (const spelling of spellingsOf(value)) {
      if (this.names.has(spelling)) continue;
      this.names.set(spelling, name);
      this.longest = Math.max(this.longest, Math.ceil(spelling.length * 1.05) + 64);
      this.pattern = undefined;
    }
  }

  get isEmpty(): boolean {
    return this.names.size === 0;
  }

  get spellings(): string[] {
    return [...this.names.keys()];
  }

  mask(text: string): string {
    let masked = '';
    let done = 0;
    for (const { start, end } of this.find(text)) {
      if (start >= done) masked += text.slice(done, start) + MASK;
      done = Math.max(done, end);
    }
    return masked + text.slice(done);
  }

  /** Every place where a secret stands, overlapping ones too, in order. */
  find(text: string): Array<{ name: string; start: number; end: number }> {
    if (this.isEmpty) return [];
    const wraps = [...text.matchAll(WRAP)];
    if (wraps.length === 0) return this.match(text);

    // Match again with the line breaks taken out, and map those places back.
    let removed = 0;
    const breaks = wraps.map(({ index, 0: { length } }) => ({ at: index - removed, shift: (removed += length) }));
    const shiftAt = (index: number): number => breaks.findLast(({ at }) => at <= index)?.shift ?? 0;
    const unwrapped = this.match(text.replace(WRAP, '')).map(({ name, start, end }) => ({
      name,
      start: start + shiftAt(start),
      end: end + shiftAt(end - 1),
    }));
    return [...this.match(text), ...unwrapped].sort((a, b) => a.start - b.start);
  }

  private match(text: string): Array<{ name: string; start: number; end: number }> {
    const longestFirst = (a: string, b: string): number => b.length - a.length;
    const pattern = (this.pattern ??= new RegExp(
      [...this.names.keys()].sort(longestFirst).map(escapeForPattern).join('|'),
      'g',
    ));
    const places = [];
    pattern.lastIndex = 0;
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      places.push({ name: this.names.get(match[0]) ?? '', start: match.index, end: pattern.lastIndex });
      pattern.lastIndex = match.index + 1;
    }
    return places;
  }
}
