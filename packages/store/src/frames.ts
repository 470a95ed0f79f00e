// See "Message Formats" in PostgreSQL's manual: a type letter, a length that counts itself, and a body.
const HEADER_BYTES = 5;
const NOTHING = Buffer.alloc(0);

export interface Frame {
  type: string;
  body: Buffer;
  /** Goes before the body, which may be too large to copy for that. */
  prefix?: Buffer;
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
    frames.flatMap(({ type, body, prefix = NOTHING }) => {
      const header = Buffer.alloc(HEADER_BYTES, type);
      header.writeInt32BE(4 + prefix.length + body.length, 1);
      return [header, prefix, body];
    }),
  );
}

/** The memory that can move to another thread rather than be copied. A small buffer shares its own with others. */
export const movable = (buffers: readonly Uint8Array[]): ArrayBuffer[] =>
  buffers.flatMap(({ buffer, byteLength }) => (byteLength === buffer.byteLength ? (buffer as ArrayBuffer) : []));

export const textFrame = (type: string, text: string): Frame => ({ type, body: Buffer.from(text) });

export const queryFrame = (sql: string): Frame => textFrame('Q', `${sql}\0`);
