// See "Message Formats" in PostgreSQL's manual: a type letter, a length that counts itself, and a body.
const HEADER_BYTES = 5;

export interface Frame {
  type: string;
  body: Buffer;
}

export function* decodeFrames(bytes: Buffer): Generator<Frame> {
  for (let start = 0; start < bytes.length;) {
    const end = start + 1 + bytes.readInt32BE(start + 1);
    yield { type: bytes.toString('latin1', start, start + 1), body: bytes.subarray(start + HEADER_BYTES, end) };
    start = end;
  }
}

export function encodeFrames(frames: Frame[]): Buffer {
  return Buffer.concat(
    frames.flatMap(({ type, body }) => {
      const header = Buffer.alloc(HEADER_BYTES, type);
      header.writeInt32BE(4 + body.length, 1);
      return [header, body];
    }),
  );
}

export const textFrame = (type: string, text: string): Frame => ({ type, body: Buffer.from(text) });

export const queryFrame = (sql: string): Frame => textFrame('Q', `${sql}\0`);
