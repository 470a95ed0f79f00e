import { Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { SlipwayError } from '@slipway/contract/errors';
import { limits } from '@slipway/contract/limits';
import { CsvError, parse, type Options } from 'csv-parse';
import { parse as parseAtOnce } from 'csv-parse/sync';
import { findColumns } from './columns.ts';

export interface Row {
  /** As a spreadsheet shows it. */
  number: number;
  cells: string[];
}

export interface Table {
  header: string[];
  /** Those below the header that are not empty. */
  rows: AsyncIterable<Row>;
}

const SEPARATORS = [',', ';', '\t', '|'];
/** In a table of one column, a comma is only a comma. */
const NO_SEPARATOR = '\u001F';
/** Nothing, a ruled line, or the fence that comes along when a table is copied from a chat. */
const FILLER = /^[-–—=_*`~\s]*$/;
const ROWS_ABOVE_HEADER = 30;
/** Excel saves empty rows that were ever formatted, and so up to all that it has. */
const ROWS_OF_A_SHEET = 1_048_576;
const HEAD_CHARACTERS = 256 * 1024;
const PIECE_BYTES = 64 * 1024;

// GitHub Projects and people leave quotes inside a cell as they are.
const lenient = { record_delimiter: '\n', relax_column_count: true, relax_quotes: true, ltrim: true } satisfies Options;

const invalidFile = (message: string, nextStep: string): SlipwayError =>
  new SlipwayError({ code: 'invalid-file', message, nextStep });

const tooLong = (what: string, limit: number): SlipwayError =>
  invalidFile(
    `The file has more than ${limit.toLocaleString('en')} ${what}.`,
    'Split it, with the header in each part.',
  );

const tooWide = (what: string): SlipwayError =>
  invalidFile(`${what} has more than ${limits.importColumns} columns.`, 'Export only the fields that you need.');

export function readTable(file: string): Table {
  const text = file.replace(/^\uFEFF+/, '').replace(/\r\n?/g, '\n');
  const { cells, number, delimiter } = findHeader(text.slice(0, HEAD_CHARACTERS));
  if (cells.length > limits.importColumns) throw tooWide('The file');
  const read = () => readRows(text, cells.length > 1 ? delimiter : NO_SEPARATOR, number);
  async function* rows(): AsyncGenerator<Row> {
    // Making tickets of rows takes far longer than splitting them, so a file that may have too many is split once first.
    if (text.split('\n', limits.importRows + 1).length > limits.importRows)
      await finished(Readable.from(read()).resume());
    yield* read();
  }
  return { header: cells, rows: rows() };
}

function findHeader(head: string): Row & { delimiter: string } {
  const candidates = SEPARATORS.flatMap((delimiter) =>
    parseAtOnce(head, { ...lenient, delimiter, to: ROWS_ABOVE_HEADER + 1, skip_records_with_error: true }).map(
      (record, index) => {
        const cells = record.map((cell) => cell.trim());
        const columns = findColumns(cells);
        const counts = { known: Object.keys(columns).length, filled: cells.filter(Boolean).length };
        return { cells, number: index + 1, delimiter, hasTitle: columns.title !== undefined, ...counts };
      },
    ),
  ).sort((a, b) => a.number - b.number || b.filled - a.filled);

  let best: (typeof candidates)[number] | undefined;
  for (const candidate of candidates.filter(({ hasTitle }) => hasTitle)) {
    // A heading above the table may say "Summary" too, and a row below it may say "Task". Only the header is wider.
    if (!best || (candidate.filled > best.filled && candidate.known > best.known)) best = candidate;
  }
  if (best) return best;

  if (head.includes('\0')) {
    throw invalidFile('The file is not text, or is UTF-16 with no byte-order mark.', 'Save it as "CSV UTF-8".');
  }
  if (!head.trim()) throw invalidFile('The file is empty.', 'Export the tickets again.');
  const [widest] = candidates.toSorted((a, b) => b.filled - a.filled);
  const seen = widest ? ` Row ${widest.number} has: ${widest.cells.filter(Boolean).join(', ').slice(0, 200)}` : '';
  throw invalidFile(
    `None of the first ${ROWS_ABOVE_HEADER} rows is a header with a column for the title.${seen}`,
    'Name the column that holds the titles "Title", in a row above the tickets.',
  );
}

async function* readRows(text: string, delimiter: string, headerNumber: number): AsyncGenerator<Row> {
  // The rest of a row that is too wide stays in one cell.
  const options = { ...lenient, delimiter, raw: true, ignore_last_delimiters: limits.importColumns + 1 };
  const parser = Readable.from(piecesOf(Buffer.from(text))).pipe(parse(options));
  let number = 0;
  let count = 0;
  try {
    for await (const { record, raw } of parser as AsyncIterable<{ record: string[]; raw: string }>) {
      if (++number <= headerNumber) continue;
      if (number > ROWS_OF_A_SHEET) throw tooLong('rows, counting empty ones', ROWS_OF_A_SHEET);
      if (record.length > limits.importColumns) throw tooWide(`Row ${number}`);
      if (hasRunawayQuote(record, raw, delimiter)) throw openQuote(number);
      const cells = record.map((cell) => cell.trim());
      if (cells.every((cell) => FILLER.test(cell))) continue;
      if (++count > limits.importRows) throw tooLong('rows', limits.importRows);
      yield { number, cells };
    }
  } catch (error) {
    throw error instanceof CsvError ? openQuote(parser.info.records + 1) : error;
  }
}

/** A large file takes seconds, in which the server goes on answering. */
async function* piecesOf(bytes: Buffer): AsyncGenerator<Buffer> {
  for (let start = 0; start < bytes.length; start += PIECE_BYTES) {
    yield bytes.subarray(start, start + PIECE_BYTES);
    await yieldToOthers();
  }
}

/** A quote that was never closed swallows rows up to the next one, and the lenient parser then keeps it in the cell. */
function hasRunawayQuote(record: string[], raw: string, delimiter: string): boolean {
  if (!record.some((cell) => cell.startsWith('"') && cell.includes('\n'))) return false;
  try {
    parseAtOnce(raw, { ...lenient, delimiter, relax_quotes: false });
    return false;
  } catch {
    return true;
  }
}

const openQuote = (row: number): SlipwayError =>
  invalidFile(
    `Row ${row}: a cell starts with a quote that is never closed, so it is unclear where the row ends.`,
    'Close the quote, and write a quote inside a quoted cell twice. If the file was cut short, export it again.',
  );
