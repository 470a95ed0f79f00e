import { inOrder, searchFor, type Place } from './text-search.ts';

export const MASK = '[masked]';

/** Anything shorter would match ordinary text. */
const MIN_CHARACTERS = 6;
/** A line of a multi-line secret counts by itself from this length. */
const MIN_LINE_CHARACTERS = 16;

/** The base64 of a value depends on its offset in the encoded text. Each form holds what the value alone decides. */
function base64Forms(value: string): string[] {
  const bytes = Buffer.from(value);
  return [0, 1, 2]
    .map((offset) =>
      Buffer.concat([Buffer.alloc(offset), bytes])
        .toString('base64')
        .slice(Math.ceil((offset * 4) / 3), Math.floor(((offset + bytes.length) * 4) / 3)),
    )
    .flatMap((form) => [form, form.replaceAll('+', '-').replaceAll('/', '_'), encodeURIComponent(form)]);
}

/** As JavaScript, PHP, Python and Go write it, and as JSON within JSON. */
function jsonForms(value: string): string[] {
  const json = JSON.stringify(value).slice(1, -1);
  const escape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const ascii = json.replace(/[^ -~]/g, escape);
  return [
    ...[json, ascii].flatMap((form) => [form, form.replaceAll('/', '\\/')]),
    json.replace(/[<>&]/g, escape),
    JSON.stringify(json).slice(1, -1),
  ];
}

function urlForms(value: string): string[] {
  const wellFormed = Buffer.from(value).toString();
  const usual = encodeURIComponent(wellFormed);
  const strict = usual.replace(/[!'()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);
  return [
    usual,
    strict,
    strict.replaceAll('%2F', '/'),
    strict.replaceAll('%20', '+'),
    encodeURI(wellFormed),
    new URLSearchParams({ value }).toString().slice('value='.length),
  ].flatMap((form) => [form, form.replace(/%[\dA-F]{2}/g, (escape) => escape.toLowerCase())]);
}

function spellingsOf(value: string): string[] {
  const lines = value.split(/\r?\n/);
  return [
    value,
    ...['\n', '\r\n'].map((ending) => lines.join(ending)),
    ...lines
      .map((line) => line.trim())
      .filter((line) => line.length >= MIN_LINE_CHARACTERS && !line.startsWith('-----')),
    ...jsonForms(value),
    ...urlForms(value),
    ...base64Forms(value),
  ].filter((spelling) => spelling.length >= MIN_CHARACTERS);
}

/**
 * What may stand inside a secret without hiding it from a reader: the line breaks of `base64` and PEM, in plain text
 * or in JSON, and colour codes. The break is matched before what precedes it, which is many times quicker.
 */
// oxlint-disable-next-line no-control-regex
const GAP = /(\r?\n|\\n)(?<=[A-Za-z0-9+/]{60}\1)(?=[A-Za-z0-9+/])|\x1b\[[\d;]*[mK]/g;
const WRAPPED_END = /[A-Za-z0-9+/]{60}\r?\n$/;

/** Maps an index in a text without its gaps to the same character in the text. */
function indexWithGaps(text: string): (index: number) => number {
  let removed = 0;
  const gaps = Array.from(text.matchAll(GAP), ({ index, 0: { length } }) => ({
    at: index - removed,
    shift: (removed += length),
  }));
  return (index) => {
    let [low, high] = [0, gaps.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((gaps[middle]?.at ?? 0) <= index) low = middle + 1;
      else high = middle;
    }
    return index + (gaps[low - 1]?.shift ?? 0);
  };
}

type NamedPlace = Place & { name: string };

/** Secret values by name, recognised as they are and in base64, URL and JSON encoding. */
export class KnownSecrets {
  private readonly names = new Map<string, string>();
  /** Each secret of several lines, up to each of its line breaks. */
  private readonly openings: string[] = [];
  private search: ((text: string) => Place[]) | undefined;
  /** How many characters a reader of a stream must hold back to see every secret whole. */
  longest = 0;

  add(name: string, value: string): void {
    // A pasted value often ends in a line break that whoever uses it leaves out.
    const trimmed = value.trim();
    for (const spelling of spellingsOf(trimmed.length >= MIN_CHARACTERS ? trimmed : value)) {
      if (value.length < MIN_CHARACTERS || this.names.has(spelling)) continue;
      this.names.set(spelling, name);
      for (const { index } of spelling.matchAll(/\n/g)) this.openings.push(spelling.slice(0, index + 1));
      this.longest = Math.max(this.longest, Math.ceil(spelling.length * 1.05) + 64);
      this.search = undefined;
    }
  }

  get isEmpty(): boolean {
    return this.names.size === 0;
  }

  get spellings(): string[] {
    return [...this.names.keys()];
  }

  /** Gives the text between `from` and `to`, masked in view of the whole. Every line stays a line. */
  mask(text: string, from = 0, to = text.length): string {
    const spans: Place[] = [];
    for (const place of this.find(text)) {
      const [start, end] = [Math.max(place.start, from), Math.min(place.end, to)];
      const last = spans.at(-1);
      if (last && start < last.end) last.end = Math.max(last.end, end);
      else if (start < end) spans.push({ start, end });
    }
    let masked = '';
    let done = from;
    for (const { start, end } of spans) {
      masked += text.slice(done, start) + text.slice(start, end).replace(/[^\r\n]+/g, MASK);
      done = end;
    }
    return masked + text.slice(done, to);
  }

  /** Whether a secret may go on after the line break that ends this text. */
  mayGoOn(text: string): boolean {
    return (
      !this.isEmpty && (WRAPPED_END.test(text.slice(-62)) || this.openings.some((opening) => text.endsWith(opening)))
    );
  }

  /** Every place where a secret stands, overlapping ones too, in order. */
  find(text: string): NamedPlace[] {
    if (this.isEmpty) return [];
    const plain = this.match(text);
    const joined = text.replace(GAP, '');
    const places = joined.length < text.length ? this.match(joined) : [];
    if (places.length === 0) return plain;

    const inText = indexWithGaps(text);
    const acrossGaps = places.flatMap(({ name, start, end }) => {
      const place = { name, start: inText(start), end: inText(end - 1) + 1 };
      return place.end - place.start > end - start ? [place] : [];
    });
    return [...plain, ...acrossGaps].sort(inOrder);
  }

  private match(text: string): NamedPlace[] {
    this.search ??= searchFor(this.spellings);
    return this.search(text).map(({ start, end }) => ({
      name: this.names.get(text.slice(start, end)) ?? '',
      start,
      end,
    }));
  }
}
