import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js';

/** A byte-order mark outranks `unmarked`. */
export const encodingOf = (bytes: Uint8Array, unmarked = 'utf-8'): string => getBOMEncoding(bytes) ?? unmarked;

/** The text of a file that a person saved. Bytes that do not fit are replaced, or with `fatal` make it throw. */
export const decode = (bytes: Uint8Array, { encoding = encodingOf(bytes), fatal = false } = {}): string =>
  new TextDecoder(encoding, { fatal }).decode(bytes);
