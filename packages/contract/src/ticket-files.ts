// What the CLI and the dashboard both do with a file of tickets.
import { normalizeEncoding } from '@exodus/bytes/encoding-lite.js';
import type { ImportSource, Separator } from './api/imports.ts';
import type { Client } from './client.ts';
import { decode, encodingOf } from './decode.ts';
import { SlipwayError } from './errors.ts';
import { limits, MEBIBYTE } from './limits.ts';

export const sourceNames: Record<ImportSource, string> = {
  jira: 'a Jira export',
  linear: 'a Linear export',
  gitlab: 'a GitLab export',
  github: 'a GitHub Projects export',
  slipway: 'a Slipway export',
  spreadsheet: 'a spreadsheet',
};

export function checkImportSize(name: string, bytes: number): void {
  if (bytes <= limits.importBytes) return;
  throw new SlipwayError({
    code: 'too-large',
    message: `${name} is larger than the limit of ${limits.importBytes / MEBIBYTE} MiB.`,
    nextStep: 'Export fewer rows or columns at a time. Files may overlap, since no row is imported twice.',
  });
}

const WORKBOOK_SIGNATURES = ['80,75,3,4', '208,207,17,224'];

/** A byte-order mark outranks `encoding`. Bytes that do not fit are refused, never replaced. */
export function decodeTable(name: string, bytes: Uint8Array, encoding = 'utf-8'): string {
  if (WORKBOOK_SIGNATURES.includes(bytes.subarray(0, 4).join())) {
    const message = `${name} is a workbook or an archive, not a CSV or TSV file.`;
    throw new SlipwayError({ code: 'unreadable-file', message, nextStep: 'Save the sheet as "CSV UTF-8".' });
  }
  const label = encodingOf(bytes, encoding);
  try {
    return decode(bytes, { encoding: label, fatal: true });
  } catch (cause) {
    const message = normalizeEncoding(label) ? `${name} is not ${label} text.` : `There is no encoding "${label}".`;
    const nextStep =
      'Save it as "CSV UTF-8", or name its encoding (`--encoding`). Excel in Western Europe and the Americas uses `windows-1252`.';
    throw new SlipwayError({ code: 'wrong-encoding', message, nextStep }, { cause });
  }
}

export async function* exportPages(api: Client, query: { project: string; separator?: Separator }) {
  let cursor: string | undefined;
  do {
    const page = await api('GET /export', { query: { ...query, cursor } });
    yield page;
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
}
