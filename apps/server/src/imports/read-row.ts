import { createHash } from 'node:crypto';
import { stripVTControlCharacters } from 'node:util';
import { stripHiddenText, stripInvisible } from '@slipway/connectors/hidden-text';
import { priorityOf } from '@slipway/connectors/trackers/shapes';
import { wikiToMarkdown } from '@slipway/connectors/trackers/wiki';
import type { ImportedTicket, ImportSource, SkippedRow } from '@slipway/contract/api/imports';
import { limits } from '@slipway/contract/limits';
import { simplify, type Columns, type Field } from './columns.ts';
import { unescapeFormula } from './formulas.ts';
import type { Row } from './read-table.ts';

export interface RowRules {
  header: readonly string[];
  columns: Columns;
  source: ImportSource;
  includeFinished: boolean;
  includeComments: boolean;
}

const words = (list: string): Set<string> => new Set(list.split(',').map(simplify));
const FINISHED = words(
  "done, closed, resolved, complete, completed, finished, fixed, merged, released, shipped, canceled, cancelled, declined, rejected, duplicate, won't do, won't fix, not planned",
);
const NO = words('no, n, false, 0, n/a, none, null, unresolved');
const SINGLE_FIELDS: Field[] = ['title', 'body', 'key', 'url', 'status', 'priority'];
const ISSUE_URL = /^https?:\/\/[^/]+\/(.+?)(?:\/-)?\/(issues|work_items|pulls?|merge_requests)\/(\d+)\/?(?:[?#].*)?$/i;
const TOTAL = /^(grand |sub-?)?(totals?|sum):?$/i;
const TRACKER_KEY = /^[a-z][a-z\d_]*-\d+$/i;

/** An agent gets only what the text's own page or cell has shown to people. */
const TO_MARKDOWN: Record<ImportSource, (text: string) => string> = {
  jira: (wiki) => stripHiddenText(wikiToMarkdown(wiki)),
  linear: stripHiddenText,
  gitlab: stripHiddenText,
  github: stripHiddenText,
  spreadsheet: stripInvisible,
  slipway: (text) => text,
};

/** A key such as 7 means something only within its own sheet. */
export const isLocalKey = (key: string): boolean => !TRACKER_KEY.test(key) && !/.#\d+$|^(row|slipway):/.test(key);

export const ownKeyOf = (slipwayKey: string): string => `slipway:${slipwayKey}`;

/** Decides what one row becomes. */
export function readRow({ number: row, cells }: Row, rules: RowRules): ImportedTicket | SkippedRow {
  const { header, columns, source } = rules;
  const all = (field: Field): string[] => [
    ...new Set(
      columns[field]?.map((index) => unescapeFormula(stripVTControlCharacters(cells[index] ?? ''))).filter(Boolean),
    ),
  ];
  const one = (field: Field): string => all(field)[0] ?? '';
  const nameOf = (field: Field): string => header[columns[field]?.[0] ?? 0] ?? field;

  const title = stripInvisible(one('title')).replace(/\s+/g, ' ').trim();
  const url = /^https?:\/\/\S{1,2000}$/i.test(one('url')) ? one('url') : '';
  const [, repository, type = '', issueNumber] = ISSUE_URL.exec(url) ?? [];
  const givenKey =
    repository && source !== 'slipway' ? `${repository}#${issueNumber}` : keyOf(one('key'), one('slipwayKey'));
  const skip = (kind: SkippedRow['kind'], reason: string): SkippedRow => ({
    row,
    kind,
    reason,
    externalKey: givenKey.slice(0, limits.externalKeyCharacters) || null,
    title: title.slice(0, limits.titleCharacters),
  });

  if (cells.slice(header.length).some(Boolean)) {
    const counts = `It has ${cells.length} cells and the header has ${header.length}`;
    return skip('unclear', `${counts}. Put quotes around a cell that holds the separator, or name every column.`);
  }
  if (cells.every((cell, index) => cell === header[index])) return skip('repeated', 'It repeats the header.');
  const disputed = SINGLE_FIELDS.find((field) => all(field).length > 1);
  if (disputed) return skip('unclear', `Its columns named "${nameOf(disputed)}" differ. Rename or empty all but one.`);
  if (!title) return skip('unclear', `Its "${nameOf('title')}" is empty. Give it a title.`);
  if (/^(pull|merge)/i.test(type)) return skip('not-a-ticket', 'It is a pull request, not a ticket.');
  if (!givenKey && !one('body') && TOTAL.test(title)) return skip('not-a-ticket', 'It is a total, not a ticket.');
  const end = rules.includeFinished ? undefined : findEnd(one);
  if (end) return skip(end.kind, `It is ${end.kind}: "${nameOf(end.field)}" is "${one(end.field).slice(0, 100)}".`);

  const labels = [...new Set(all('labels').flatMap((cell) => splitLabels(cell, source)))];
  const excess = findExcess(title, givenKey, labels);
  if (excess) return skip('unclear', excess);
  const comments = rules.includeComments ? all('comments').map(describeComment) : [];
  return {
    row,
    key: null,
    externalKey: givenKey || fingerprintOf(title, one('body')),
    externalUrl: url || null,
    title,
    body: [one('body'), ...comments].filter(Boolean).map(TO_MARKDOWN[source]).join('\n\n'),
    labels,
    priority: priorityOf([one('priority').normalize('NFKC')]),
  };
}

function keyOf(key: string, slipwayKey: string): string {
  if (!key) return slipwayKey && ownKeyOf(slipwayKey.toUpperCase());
  return TRACKER_KEY.test(key) ? key.toUpperCase() : key.replace(/^(\d+)\.0$/, '$1');
}

/** Stands in for a key, and survives what saving the sheet again does to spaces and accents. */
function fingerprintOf(title: string, body: string): string {
  const content = `${title}\n${body.replace(/\s+/g, ' ')}`.normalize();
  return `row:${createHash('sha256').update(content).digest('hex').slice(0, 16)}`;
}

function findEnd(one: (field: Field) => string): { kind: 'archived' | 'finished'; field: Field } | undefined {
  // A date, a tick or a resolution's name. A share such as 40% is not finished.
  const isSet = (field: Field): boolean =>
    !/^(|[-–☐]|\d\d?([.,]\d+)? ?%)$/.test(one(field)) && !NO.has(simplify(one(field)));
  if (isSet('archived')) return { kind: 'archived', field: 'archived' };
  if (simplify(one('status')) === 'archived') return { kind: 'archived', field: 'status' };
  if (FINISHED.has(simplify(one('status')))) return { kind: 'finished', field: 'status' };
  // Jira's category covers a team's own names for states, and outranks the resolution that a reopened issue may keep.
  if (one('statusCategory')) {
    if (simplify(one('statusCategory')) === 'done') return { kind: 'finished', field: 'statusCategory' };
    if (/^(todo|inprogress)$/.test(simplify(one('statusCategory')))) return undefined;
  }
  if (/^(re)?open(ed)?$/.test(simplify(one('status')))) return undefined;
  const field = (['finished', 'cancelled', 'resolution'] as const).find(isSet);
  return field && { kind: 'finished', field };
}

const splitLabels = (cell: string, source: ImportSource): string[] =>
  cell
    .split(source === 'spreadsheet' ? /[,;\n]/ : ',')
    .map((label) => label.trim())
    .filter(Boolean);

function findExcess(title: string, key: string, labels: string[]): string | undefined {
  const { titleCharacters, externalKeyCharacters, labelsPerTicket, labelCharacters } = limits;
  if (title.length > titleCharacters) return `Its title has more than ${titleCharacters} characters. Shorten it.`;
  if (key.length > externalKeyCharacters) return `Its key has more than ${externalKeyCharacters} characters.`;
  if (labels.length > labelsPerTicket) return `It has more than ${labelsPerTicket} labels.`;
  if (labels.some(({ length }) => length > labelCharacters))
    return `A label has more than ${labelCharacters} characters.`;
  return undefined;
}

/** Jira writes `date;account;text`. */
function describeComment(cell: string): string {
  const [, date, text] = /^([^;\n]{0,20}\d:\d\d[^;\n]{0,12});[^;\n]*;(.*)$/s.exec(cell) ?? [];
  return date ? `Comment of ${date}:\n${text}` : `Comment:\n${cell}`;
}
