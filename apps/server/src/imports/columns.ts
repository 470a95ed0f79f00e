import type { ImportSource } from '@slipway/contract/api/imports';

/** The names that each field goes by. Where a file has several of them, the first here wins. */
const NAMES = {
  title: ['title', 'summary', 'issue title', 'ticket title', 'task name', 'subject', 'name', 'task', 'ticket', 'issue'],
  body: ['description', 'body', 'details', 'notes'],
  key: ['external key', 'issue key', 'work item key', 'key', 'identifier', 'id', 'issue id', 'ticket id', 'task id'],
  url: ['url', 'issue url', 'web url'],
  labels: ['labels', 'label', 'tags', 'tag'],
  priority: ['priority'],
  status: ['status', 'state'],
  statusCategory: ['status category'],
  resolution: ['resolution'],
  finished: ['completed', 'completed at', 'closed at utc', 'closed at', 'done'],
  cancelled: ['canceled', 'cancelled', 'canceled at', 'cancelled at'],
  archived: ['archived', 'archived at'],
  comments: ['comment', 'comments'],
  slipwayKey: ['slipway key'],
};
export type Field = keyof typeof NAMES;

/** Where each field is. Jira repeats a column for each label and comment. */
export type Columns = Partial<Record<Field, number[]>>;

/** Without letter case, spaces and punctuation. */
export const simplify = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

export function findColumns(header: readonly string[]): Columns {
  const names = header.map(simplify);
  const columns: Columns = {};
  for (const [field, known] of Object.entries(NAMES) as [Field, string[]][]) {
    const chosen = known.map(simplify).find((name) => names.includes(name));
    if (chosen) columns[field] = names.flatMap((name, index) => (name === chosen ? [index] : []));
  }
  return columns;
}

const SIGNATURES: [ImportSource, string[]][] = [
  ['slipway', ['slipway key', 'external key']],
  ['jira', ['summary', 'issue key']],
  ['jira', ['summary', 'work item key']],
  ['linear', ['id', 'team', 'title', 'archived']],
  ['gitlab', ['url', 'title', 'state', 'author username']],
  ['github', ['title', 'url', 'assignees']],
];

export function findSource(header: readonly string[]): ImportSource {
  const names = new Set(header.map(simplify));
  return SIGNATURES.find(([, needed]) => needed.every((name) => names.has(simplify(name))))?.[0] ?? 'spreadsheet';
}
