import type { Separator } from '@slipway/contract/api/imports';
import { stringify } from 'csv-stringify/sync';
import { escapeFormula } from './formulas.ts';

const DELIMITERS: Record<Separator, string> = { comma: ',', semicolon: ';', tab: '\t' };

/** Rows that a spreadsheet shows as text. The first rows of a file get the byte-order mark that Excel needs for UTF-8. */
export const writeTable = (rows: string[][], separator: Separator, isFirst: boolean): string =>
  stringify(
    rows.map((cells) => cells.map(escapeFormula)),
    { delimiter: DELIMITERS[separator], quoted: true, record_delimiter: 'windows', bom: isFirst },
  );
