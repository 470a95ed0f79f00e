import type { Readable, Writable } from 'node:stream';
import { parseJson } from '@slipway/contract/json';
import { MEBIBYTE } from '@slipway/contract/limits';

const LINE_CHARACTERS = 64 * MEBIBYTE;

/** Reads an agent's event stream. A line that is not JSON, or has no end, is passed on as text. */
export function readJsonLines(stream: Readable, onValue: (value: unknown, line: string) => void): void {
  let partial = '';
  const take = (line: string): void => {
    if (line.trim()) onValue(parseJson(line), line);
  };
  stream.setEncoding('utf8');
  stream.on('data', (text: string) => {
    const [first = '', ...rest] = text.split('\n');
    const lines = [partial + first, ...rest];
    partial = (lines.at(-1)?.length ?? 0) > LINE_CHARACTERS ? '' : (lines.pop() ?? '');
    lines.forEach(take);
  });
  stream.on('end', () => take(partial));
}

export function writeJsonLine(stream: Writable, value: object): void {
  if (stream.writable) stream.write(`${JSON.stringify(value)}\n`);
}
