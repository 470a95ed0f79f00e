import { Document, isAlias, isMap, isNode, isScalar, parseAllDocuments, visit } from 'yaml';
import type { z } from 'zod';
import { messageOf, SlipwayError } from './errors.ts';
import { limits } from './limits.ts';
import { exceededByAliases, exceededYamlLimit, TOO_LARGE, type Fault } from './yaml-limits.ts';

/** Reads a YAML settings file. Any fault is reported with its line. */
export function parseSettingsFile<Schema extends z.ZodType>(
  name: string,
  text: string,
  schema: Schema,
): z.infer<Schema> {
  const meant = asMeant(text.slice(0, limits.settingsFileBytes));
  const invalid = (offset: number, cause: string): SlipwayError =>
    new SlipwayError({
      code: 'invalid-settings',
      message: `${name}, line ${meant.slice(0, offset).split('\n').length}: ${cause}`,
      nextStep: `Correct that line of ${name}, then try again.`,
    });
  if (text.length > limits.settingsFileBytes) throw invalid(0, `the file is ${TOO_LARGE}`);
  const exceeded = exceededYamlLimit(meant);
  if (exceeded) throw invalid(...exceeded);

  const documents = parseAllDocuments(meant, { prettyErrors: false, merge: true });
  const [fault] = documents.flatMap(syntaxFaults);
  if (fault) throw invalid(...fault);
  const [document = new Document({}), second] = documents.filter(({ contents }) => !isUnset(contents));
  if (second) throw invalid(second.range[0], 'Settings must be one document, and this line starts another.');
  const multiplied = exceededByAliases(document, meant.length);
  if (multiplied) throw invalid(...multiplied);

  // A key whose value is commented out means "not set".
  visit(document, { Pair: (_, { value }) => (isUnset(value) ? visit.REMOVE : undefined) });
  // A variable is text: `PYTHON: 3.10` is not 3.1.
  const variables = document.get('env');
  for (const { value } of isMap(variables) ? variables.items : []) {
    if (isScalar(value) && typeof value.value !== 'string') value.value = value.source;
  }
  const toValue = (): unknown => document.toJS({ maxAliasCount: -1 });
  let data: unknown;
  try {
    data = toValue();
  } catch (error) {
    throw invalid(0, messageOf(error));
  }
  let result = schema.safeParse(data);
  if (result.error && unquoteNumbers(document, result.error)) result = schema.safeParse(toValue());
  if (result.success) return result.data;

  const [issue] = result.error.issues;
  const isUnknownKey = issue?.code === 'unrecognized_keys';
  const path = [...(issue?.path ?? []), ...(isUnknownKey ? issue.keys.slice(0, 1) : [])];
  const { message } = (issue?.code === 'invalid_key' ? issue.issues[0] : issue) ?? {};
  const cause = isUnknownKey ? 'This file has no such setting (names are case-sensitive)' : message;
  throw invalid(offsetOf(document, path), `${path.length > 0 ? `${path.join('.')}: ` : ''}${cause}.`);
}

/** Undoes what editors and pasting do, and keeps every line's number. */
function asMeant(text: string): string {
  return (
    text
      .replace(/^\uFEFF/, '')
      // YAML counts a lone CR as a line break, and the parser does not: a first comment would swallow the file.
      .replace(/\r(?!\n)/g, '\n')
      // From a web page. It looks like a space, and neither YAML nor a shell takes it for one.
      .replaceAll('\u00A0', ' ')
      .replace(/^```\w*(\r?\n(?:.*\n)?)```\s*$/s, '$1')
  );
}

/** Reads `"60"` as 60 where a number is expected. False if there is no such place. */
function unquoteNumbers(document: Document, { issues }: z.ZodError): boolean {
  const quoted = issues
    .filter((issue) => issue.code === 'invalid_type' && issue.expected === 'number')
    .map(({ path }) => document.getIn(path, true))
    .filter((node) => isScalar(node))
    .filter(({ value }) => typeof value === 'string' && /^\d+(\.\d+)?$/.test(value));
  for (const node of quoted) node.value = Number(node.value);
  return quoted.length > 0;
}

function isUnset(node: unknown): boolean {
  if (isMap(node)) return node.items.length > 0 && node.items.every(({ value }) => isScalar(value) && isUnset(value));
  return node === null || (isScalar(node) && node.value === null);
}

function syntaxFaults(document: Document): Fault[] {
  const [error] = document.errors;
  if (error)
    return [[error.code === 'MISSING_CHAR' ? openQuoteBefore(document, error.pos[0]) : error.pos[0], error.message]];
  const faults: Fault[] = [];
  const anchors = new Set<string | undefined>();
  visit(document, {
    Node(_, node) {
      const [offset = 0] = node.range ?? [];
      if (isAlias(node) && !anchors.has(node.source))
        faults.push([offset, 'Put quotes around a value that starts with "*", or YAML takes it for an alias.']);
      // YAML would drop the "!" of `! grep TODO`, and so turn the check around.
      if (node.tag?.startsWith('!')) faults.push([offset, 'Put quotes around a value that starts with "!".']);
      anchors.add(node.anchor);
    },
  });
  return faults;
}

/** A missing quote is noticed where the file ends, which may be far from where the value began. */
function openQuoteBefore(document: Document, offset: number): number {
  let start = offset;
  visit(document, {
    Scalar(_, { type, range }) {
      if (type?.startsWith('QUOTE') && range?.[1] === offset) [start] = range;
    },
  });
  return start;
}

function offsetOf(document: Document, path: PropertyKey[]): number {
  if (path.length === 0) return 0;
  const parentPath = path.slice(0, -1);
  const parent = document.getIn(parentPath, true);
  const node = isMap(parent)
    ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === path.at(-1))?.key
    : document.getIn(path, true);
  return isNode(node) && node.range ? node.range[0] : offsetOf(document, parentPath);
}
