import { diffLines } from 'diff';

export interface EditLine {
  sign: '+' | '-' | ' ' | '@';
  text: string;
}

export interface Edit {
  path: string;
  lines: EditLine[];
}

type Fields = Record<string, unknown>;

/** Past this many changed lines, the search for the shortest diff would hold up the page. */
const MOST_EDITS = 500;

const isFields = (value: unknown): value is Fields => typeof value === 'object' && value !== null;
const textIn = (fields: Fields, ...names: string[]): string | undefined =>
  names.map((name) => fields[name]).find((value) => typeof value === 'string');
const split = (text: string): string[] => (text ? text.replace(/\n$/, '').split('\n') : []);
const marked = (sign: EditLine['sign'], text: string): EditLine[] => split(text).map((line) => ({ sign, text: line }));

function compare(before: string, after: string): EditLine[] {
  const changes = diffLines(before, after, { maxEditLength: MOST_EDITS, ignoreNewlineAtEof: true });
  if (!changes) return [...marked('-', before), ...marked('+', after)];
  return changes.flatMap(({ added, removed, value }) => marked(added ? '+' : removed ? '-' : ' ', value));
}

/** Codex gives hunks for a changed file, and the content of one that is added or deleted. */
function readPatch(diff: string, kind: unknown): EditLine[] {
  const type = isFields(kind) ? kind.type : kind;
  if (type === 'add' || type === 'delete') return marked(type === 'add' ? '+' : '-', diff);
  return split(diff).map((line) =>
    /^[-+ ]/.test(line) ? { sign: line[0] as EditLine['sign'], text: line.slice(1) } : { sign: '@', text: line },
  );
}

function readEdits(fields: Fields, outerPath?: string): Edit[] {
  const path = textIn(fields, 'file_path', 'filePath', 'path') ?? outerPath;
  const parts = fields.edits ?? fields.changes;
  if (Array.isArray(parts) && outerPath === undefined) {
    return parts.filter(isFields).flatMap((part) => readEdits(part, path ?? ''));
  }
  const [diff, after] = [textIn(fields, 'diff'), textIn(fields, 'new_string', 'newString', 'newText', 'content')];
  if (!path) return [];
  if (diff !== undefined) return [{ path, lines: readPatch(diff, fields.kind) }];
  return after === undefined
    ? []
    : [{ path, lines: compare(textIn(fields, 'old_string', 'oldString', 'oldText') ?? '', after) }];
}

/** The changes to files in a tool call's input, in any agent's spelling. None if it is not an edit, or was cut short. */
export function editsOf(input: string): Edit[] {
  try {
    return readEdits(JSON.parse(input) as Fields);
  } catch {
    return [];
  }
}
