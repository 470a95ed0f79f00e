import { parseJson } from './json.ts';

/** The fields that best say what a call does, in order of preference. */
const SUBJECT_FIELDS = ['command', 'file_path', 'pattern', 'path', 'url', 'query', 'question', 'description'];

/** A tool call's arguments as text, by name. Input that is no JSON object, as when it was cut short, is one field. */
export function fieldsOf(input: string): Map<string, string> {
  const value = parseJson(input);
  if (typeof value !== 'object' || value === null) return new Map([['input', input]]);
  return new Map(
    Object.entries(value).map(([name, field]) => [
      name,
      typeof field === 'string' ? field : JSON.stringify(field, null, 2),
    ]),
  );
}

export const inTree = (text: string): string => text.replaceAll('/slipway/tree/', '');

export function subjectOf(fields: Map<string, string>): string {
  const subject = [...SUBJECT_FIELDS, ...fields.keys()].map((name) => fields.get(name)).find(Boolean) ?? '';
  return inTree(subject.slice(0, 300));
}

export const toolLabel = (name: string): string => name.replace(/^mcp__slipway__/, '');
