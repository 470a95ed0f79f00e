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
    /** While this gives a promise, a stream waits for it. */
    private readonly whenRoom?: () => Promise<void> | undefined,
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
      for (const input of inPieces(masked.input, size)) this.write([{ ...masked, input }]);
    else for (const text of inPieces(masked.text, size)) this.write([{ ...masked, text }]);
  }

  notice(level: 'info' | 'warning' | 'error', text: string, nextStep?: string): void {
    this.emit({ type: 'notice', level, text, nextStep });
  }

  /** Writes a stream's lines, whatever its bytes and however they are split. The result gives the last lines. */
  follow(stream: Readable, source: OutputSource, onData?: () => void): () => string {
    // What has been written stays in view for a while, since a secret may have begun in it.
    let recent = '';
    let written = 0;
    let tail: string[] = [];
    const flush = (end: number): void => {
      if (end <= written) return;
      const lines = this.secrets.mask(recent, written, end).split(/\r?\n/);
      if (recent[end - 1] === '\n') lines.pop();
      written = Math.min(end, this.secrets.longest);
      recent = recent.slice(end - written);
      tail = [...tail, ...lines.slice(-TAIL_LINES)].slice(-TAIL_LINES);
      const texts = lines.some(({ length }) => length > limits.eventCharacters)
        ? lines.flatMap((line) => inPieces(line, limits.eventCharacters))
        : lines;
      this.write(texts.map((text) => ({ type: 'output', source, text })));
    };
    stream.setEncoding('utf8');
    stream.on('data', (text: string) => {
      onData?.();
      recent += text;
      flush(this.safeEnd(recent, written));
      const room = this.whenRoom?.();
      if (!room) return;
      stream.pause();
      void room.then(() => stream.resume());
    });
    for (const ending of ['end', 'close']) stream.on(ending, () => flush(recent.length));
    return () => stripVTControlCharacters(tail.join('\n')).slice(-TAIL_CHARACTERS).trim();
  }

  /** How much of a stream's text can be masked now, with no secret going on past the end of it. */
  private safeEnd(text: string, written: number): number {
    const heldBack = Math.max(this.secrets.longest, '\r\n'.length);
    const lineEnd = text.lastIndexOf('\n') + 1;
    const isEndless = text.length - Math.max(lineEnd, written) > limits.eventCharacters + heldBack;
    if (isEndless) return cutPoint(text, text.length - heldBack);
    if (!this.secrets.mayGoOn(text.slice(0, lineEnd))) return lineEnd;
    return lineEnd > heldBack ? text.lastIndexOf('\n', lineEnd - heldBack - 1) + 1 : 0;
  }
}
