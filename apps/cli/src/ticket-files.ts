import type { Import } from '@slipway/contract/api/imports';
import { limits } from '@slipway/contract/limits';
import { countOf } from '@slipway/contract/number-text';
import { checkImportSize, decodeTable, exportPages, sourceNames } from '@slipway/contract/ticket-files';
import type { ExportOptions, ImportOptions } from './commands/imports.ts';
import { api } from './connection.ts';
import { nameOfInput, readBytes } from './input.ts';
import { writeNewFile } from './new-file.ts';
import { printJson, printRaw, show, table, wantsJson } from './output.ts';
import { escapeControls } from './printable.ts';

const ROWS_SHOWN = 100;

export async function importFile(file: string, options: ImportOptions): Promise<void> {
  const { project, dryRun, includeFinished, includeComments, encoding } = options;
  const bytes = await readBytes(file, limits.importBytes);
  checkImportSize(nameOfInput(file), bytes.length);
  const text = decodeTable(nameOfInput(file), bytes, encoding);
  const body = { project, text, dryRun, includeFinished, includeComments };
  await show(await api('POST /imports', { body }), renderImport);
}

function renderRows(header: string[], rows: string[][]): string {
  const more = rows.length > ROWS_SHOWN ? `\nand ${rows.length - ROWS_SHOWN} more. --json lists all.` : '';
  return rows.length > 0 ? table([header, ...rows.slice(0, ROWS_SHOWN)]) + more : '';
}

function renderImport({ dryRun, source, columns, tickets, skipped }: Import): string {
  const unclear = skipped.filter(({ kind }) => kind === 'unclear');
  const unclearFirst = [...unclear, ...skipped.filter(({ kind }) => kind !== 'unclear')];
  const summary = [
    dryRun
      ? `Would file ${tickets.length} in the backlog and skip ${skipped.length}.`
      : `Filed ${tickets.length} in the backlog and skipped ${skipped.length}.`,
    unclear.length > 0 && `Correct the ${unclear.length} unclear, listed first, and import the file again.`,
    skipped.some(({ kind }) => kind === 'finished' || kind === 'archived') &&
      '--include-finished takes finished and archived rows too.',
    !dryRun && tickets.length > 0 && 'Start them with `slipway ticket start KEY`, or several at once on the board.',
  ];
  return [
    `Read as ${sourceNames[source]}, with the columns ${columns.read.join(', ')}.`,
    renderRows(
      ['ROW', dryRun ? 'FROM' : 'TICKET', 'PRIORITY', 'TITLE'],
      tickets.map(({ row, key, externalKey, priority, title }) => [`${row}`, key ?? externalKey, priority, title]),
    ),
    renderRows(
      ['ROW', 'SKIPPED', 'WHY'],
      unclearFirst.map(({ row, externalKey, title, reason }) => [`${row}`, externalKey ?? title.slice(0, 40), reason]),
    ),
    summary.filter(Boolean).join(' '),
  ]
    .filter(Boolean)
    .join('\n\n');
}

export async function exportFile(file: string | undefined, { project, separator }: ExportOptions): Promise<void> {
  const pages: string[] = [];
  let count = 0;
  for await (const page of exportPages(api, { project, separator })) {
    pages.push(page.text);
    count += page.count;
  }
  if (file === undefined || file === '-') {
    const text = pages.join('');
    if (wantsJson) return printJson({ count, text });
    return printRaw(process.stdout.isTTY ? escapeControls(text.replaceAll('\r\n', '\n')) : text);
  }
  await writeNewFile(file, pages);
  await show({ count, file }, () => `Wrote ${countOf(count, 'ticket')} to ${file}.`);
}
