import { createReadStream } from 'node:fs';
import { messageOf, SlipwayError } from '@slipway/contract/errors';
import { limits, MEBIBYTE } from '@slipway/contract/limits';
import { InvalidArgumentError } from 'commander';
import { note } from './output.ts';

export const tooLarge = (what: string): SlipwayError =>
  new SlipwayError({
    code: 'too-large',
    message: `${what} is larger than the limit of ${limits.requestBytes / MEBIBYTE} MiB.`,
    nextStep: 'Commit the bulk of it to the repository, and name that file in the ticket.',
  });

export const nameOfInput = (file: string): string => (file === '-' ? 'Standard input' : file);

/** Reads a file, or standard input for `-`. */
export async function readText(file: string): Promise<string> {
  const bytes = await readBytes(file, limits.requestBytes);
  if (bytes.length > limits.requestBytes) throw tooLarge(nameOfInput(file));
  return decodeText(nameOfInput(file), bytes);
}

/** Bytes that do not fit are refused, since replacing them would change a secret or a ticket unseen. */
export async function decodeText(name: string, bytes: Buffer): Promise<string> {
  const { decode, encodingOf } = await import('@slipway/contract/decode');
  try {
    return decode(bytes, { fatal: true });
  } catch (cause) {
    const message = `${name} is not ${encodingOf(bytes).toUpperCase()} text.`;
    const nextStep = 'Save it as UTF-8, or convert it, as with `iconv -f windows-1252 -t utf-8`.';
    throw new SlipwayError({ code: 'wrong-encoding', message, nextStep }, { cause });
  }
}

/** Stops soon after `limit`. */
export async function readBytes(file: string, limit: number): Promise<Buffer> {
  if (file === '-' && process.stdin.isTTY) await note('Reading standard input. End with Enter, then Ctrl-D.');
  const chunks: Buffer[] = [];
  let bytes = 0;
  try {
    for await (const chunk of (file === '-' ? process.stdin : createReadStream(file)) as AsyncIterable<Buffer>) {
      bytes += chunk.length;
      chunks.push(chunk);
      if (bytes > limit) break;
    }
  } catch (cause) {
    const message = `${nameOfInput(file)} cannot be read: ${messageOf(cause)}.`;
    throw new SlipwayError({ code: 'unreadable-file', message, nextStep: 'Check the path.' }, { cause });
  }
  return Buffer.concat(chunks);
}

export const wholeNumber =
  (min: number, max: number) =>
  (text: string): number => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Expected a whole number from ${min} to ${max}.`);
  };

export const hasTerminal = (): boolean => process.stdin.isTTY && process.stderr.isTTY;

/** Anything but a yes is a no, Ctrl-C and Ctrl-D too. */
export async function confirm(question: string): Promise<boolean> {
  const { createInterface } = await import('node:readline/promises');
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const closed = new Promise<string>((resolve) => terminal.once('close', () => resolve('')));
  const answer = await Promise.race([terminal.question(`${question} [y/N] `).catch(() => ''), closed]);
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}
