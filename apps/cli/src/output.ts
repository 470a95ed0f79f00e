import { styleText } from 'node:util';
import { hasCode, type Problem } from '@slipway/contract/errors';
import { escapeControls, printable } from './printable.ts';

const args = process.argv.slice(2);
/** Read before parsing, so that a usage error is JSON too. */
export const wantsJson = args.slice(0, args.includes('--') ? args.indexOf('--') : undefined).includes('--json');

let isReaderGone = false;
let hasPrintedJson = false;

/** True once whatever read standard output, such as `head`, has had enough. */
export const isOutputClosed = (): boolean => isReaderGone;

// Failures arrive in each write's callback.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

function write(stream: NodeJS.WriteStream, text: string | Uint8Array): Promise<void> {
  return new Promise((resolve, reject) => {
    stream.write(text, (error) => {
      if (!error || stream !== process.stdout) return resolve();
      isReaderGone ||= hasCode(error, 'EPIPE', 'ECONNRESET', 'EIO');
      return isReaderGone ? resolve() : reject(error);
    });
  });
}

export const printRaw = (text: string | Uint8Array): Promise<void> => write(process.stdout, text);

/** Progress and warnings, on standard error. */
export const note = (text: string): Promise<void> => write(process.stderr, `${printable(text)}\n`);

/** Text for a person. Under `--json` it makes way for the value. */
export const print = (text: string): Promise<void> => (wantsJson ? note(text) : printRaw(`${printable(text)}\n`));

/** Only a command's first value is printed: `up` can fail after it has given its address. */
export async function printJson(value: unknown): Promise<void> {
  if (hasPrintedJson) return;
  hasPrintedJson = true;
  const toJson = (part: unknown): string => escapeControls(JSON.stringify(part));
  if (!Array.isArray(value)) return printRaw(`${toJson(value)}\n`);
  // A long transcript does not fit in one string.
  let pending = '[';
  for (const [index, item] of value.entries()) {
    pending += `${index > 0 ? ',' : ''}${toJson(item)}`;
    if (pending.length < 65_536) continue;
    await printRaw(pending);
    pending = '';
  }
  await printRaw(`${pending}]\n`);
}

/** A command's result. */
export const show = <Value>(value: Value, render: (value: Value) => string): Promise<void> =>
  wantsJson ? printJson(value) : print(render(value));

export function paint(style: Parameters<typeof styleText>[0], text: string): string {
  const isColoured = process.stdout.isTTY && process.stderr.isTTY && process.stdout.hasColors();
  return isColoured ? styleText(style, text) : text;
}

export const renderProblem = ({ message, nextStep }: Problem): string => `${paint('red', message)}\n${nextStep}`;

/** Most cells are plain words, and a long table is made much sooner for leaving those as they are. */
const UNTIDY = /[^ -~]| {2}/;
const oneLine = (cell: string): string => (UNTIDY.test(cell) ? printable(cell).replace(/\s+/g, ' ') : cell);

/** Lines cells up in columns, one line to a row. */
export function table(rows: string[][]): string {
  const cells = rows.map((row) => row.map(oneLine));
  const widths: number[] = [];
  for (const row of cells) row.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, cell.length)));
  const pad = (row: string[]) =>
    row.map((cell, column) => (column < row.length - 1 ? cell.padEnd(widths[column] ?? 0) : cell));
  return cells.map((row) => pad(row).join('  ').trimEnd()).join('\n');
}

/** A table of names and values, without those that have no value. */
export const fields = (values: Record<string, string | null | undefined>): string =>
  table(Object.entries(values).flatMap(([name, value]) => (value ? [[name, value]] : [])));
