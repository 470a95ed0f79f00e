import type { Readable } from 'node:stream';
import { stripVTControlCharacters } from 'node:util';
import type { RunEvent } from '@slipway/contract/events';
import { limits, MEBIBYTE } from '@slipway/contract/limits';
import type { KnownSecrets } from '@slipway/system/secrets';

export type OutputSource = Extract<RunEvent, { type: 'output' }>['source'];

const TAIL_LINES = 30;
const TAIL_CHARACTERS = 4000;
/** Past this, a message or a tool's result continues in another event. */
const MESSAGE_CHARACTERS = MEBIBYTE;
/** A line that ends like this may be base64 that goes on in the next one. */
const WRAPPED_END = /[A-Za-z0-9+/]{60}\r?\n$/;

/** Cuts between characters, never inside a surrogate pair. */
function cutPoint(text: string, at: number): number {
  return /[\ud800-\udbff]/.test(text[at - 1] ?? '') ? at - 1 : at;
}

function inPieces(text: string, size: number): string[] {
  const pieces: string[] = [];
  let start = 0;
  for (; text.length - start > size; start += pieces.at(-1)?.length ?? 0)
    pieces.push(text.slice(start, cutPoint(text, start + size)));
  return [...pieces, text.slice(start)];
}

/** The one way into a transcript. It masks every secret, and splits what is long rather than drop any of it. */
export class Transcript {
  constructor(
    private readonly secrets: KnownSecrets,
    private readonly write: (events: RunEvent[]) => void,
  ) {}

  emit(event: RunEvent): void {
    const texts = Object.entries(event).filter(([name]) => ['text', 'input', 'nextStep', 'name', 'id'].includes(name));
    const masked = {
      ...event,
      ...Object.fromEntries(texts.map(([name, text]) => [name, text && this.secrets.mask(String(text))])),
    };
    const size = masked.type === 'output' ? limits.eventCharacters : MESSAGE_CHARACTERS;
    if (masked.type === 'phase') this.write([masked]);
    else if (masked.type === 'tool-call')
      this.write(inPieces(masked.input, size).map((input) => ({ ...masked, input })));
    else this.write(inPieces(masked.text, size).map((text) => ({ ...masked, text })));
  }

  notice(level: 'info' | 'warning' | 'error', text: string, nextStep?: string): void {
    this.emit({ type: 'notice', level, text, nextStep });
  }

  /** Writes a stream's lines, whatever its bytes and however they are split. The result gives the last lines. */
  follow(stream: Readable, source: OutputSource, onData?: () => void): () => string {
    let pending = '';
    let tail: string[] = [];
    const flush = (end: number): void => {
      if (end === 0) return;
      const lines = this.secrets
        .mask(pending.slice(0, end))
        .replace(/\r?\n$/, '')
        .split(/\r?\n/);
      pending = pending.slice(end);
      tail = [...tail, ...lines.slice(-TAIL_LINES)].slice(-TAIL_LINES);
      const texts = lines.some(({ length }) => length > limits.eventCharacters)
        ? lines.flatMap((line) => inPieces(line, limits.eventCharacters))
        : lines;
      this.write(texts.map((text) => ({ type: 'output', source, text })));
    };
    stream.setEncoding('utf8');
    stream.on('data', (text: string) => {
      onData?.();
      pending += text;
      flush(this.safeEnd(pending));
    });
    stream.on('end', () => flush(pending.length));
    return () => stripVTControlCharacters(tail.join('\n')).slice(-TAIL_CHARACTERS).trim();
  }

  /** How much of a stream's text can be masked now, with no secret going on past the end of it. */
  private safeEnd(text: string): number {
    const { longest } = this.secrets;
    const lineEnd = text.lastIndexOf('\n') + 1;
    const isEndless = text.length - lineEnd > limits.eventCharacters + longest;
    const mayGoOn = longest > 0 && WRAPPED_END.test(text.slice(Math.max(0, lineEnd - 62), lineEnd));
    if (!isEndless && !mayGoOn) return lineEnd;

    const lineStart = (at: number): number => (at > 0 ? text.lastIndexOf('\n', at - 1) + 1 : 0);
    let end = isEndless ? cutPoint(text, text.length - longest) : lineStart(lineEnd - longest);
    for (const { start, end: secretEnd } of this.secrets.find(text).reverse()) {
      if (start < end && end < secretEnd) end = isEndless ? start : lineStart(start);
    }
    return end;
  }
}
