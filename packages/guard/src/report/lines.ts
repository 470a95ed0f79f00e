import { createReadStream } from 'node:fs';
import { limits, MEBIBYTE } from '@slipway/contract/limits';

const NEWLINE = 0x0a;

/** Gives each line as bytes, so that most need never be decoded. One past the limit is given as undefined. */
export async function forEachLine(
  chunks: AsyncIterable<Buffer> | Iterable<Buffer>,
  onLine: (line: Buffer | undefined) => void,
  maxBytes: number = limits.logLineBytes,
): Promise<void> {
  let pieces: Buffer[] = [];
  let bytes = 0;
  const add = (piece: Buffer): void => {
    bytes += piece.length;
    if (bytes <= maxBytes) pieces.push(piece);
  };
  const end = (): void => {
    if (bytes > 0) onLine(bytes > maxBytes ? undefined : pieces.length === 1 ? pieces[0] : Buffer.concat(pieces));
    [pieces, bytes] = [[], 0];
  };
  for await (const chunk of chunks) {
    let start = 0;
    for (let at = chunk.indexOf(NEWLINE); at >= 0; start = at + 1, at = chunk.indexOf(NEWLINE, start)) {
      add(chunk.subarray(start, at));
      end();
    }
    add(chunk.subarray(start));
  }
  end();
}

export const chunksOf = (file: string): AsyncIterable<Buffer> => createReadStream(file, { highWaterMark: MEBIBYTE });
