import { isMap, isNode, isScalar, LineCounter, parseDocument, visit, type Document } from 'yaml';
import type { z } from 'zod';
import { messageOf, SlipwayError } from './errors.ts';
import { limits } from './limits.ts';

/** Reads a YAML settings file. Any fault is reported with its line. */
export function parseSettingsFile<Schema extends z.ZodType>(
  name: string,
  text: string,
  schema: Schema,
): z.infer<Schema> {
  const lineCounter = new LineCounter();
  const invalid = (offset: number, cause: string): SlipwayError =>
    new SlipwayError({
      code: 'invalid-settings',
      message: `${name}, line ${Math.max(1, lineCounter.linePos(offset).line)}: ${cause}`,
      nextStep: `Correct that line of ${name}, then try again.`,
    });
  if (text.length > limits.settingsFileBytes) {
    throw invalid(0, `the file is larger than ${limits.settingsFileBytes / 1024} KiB.`);
  }

  const document = parseDocument(text, { lineCounter, prettyErrors: false, merge: true });
  const [syntaxError] = document.errors;
  if (syntaxError) throw invalid(syntaxError.pos[0], syntaxError.message);
  // A key whose value is commented out means "not set".
  visit(document, { Pair: (_, { value }) => (isScalar(value) && value.value === null ? visit.REMOVE : undefined) });

  let data: unknown;
  try {
    data = document.toJS() ?? {};
  } catch (error) {
    throw invalid(0, messageOf(error));
  }
  const result = schema.safeParse(data);
  if (result.success) return result.data;

  const [issue] = result.error.issues;
  const isUnknownKey = issue?.code === 'unrecognized_keys';
  const path = [...(issue?.path ?? []), ...(isUnknownKey ? issue.keys.slice(0, 1) : [])];
  const cause = isUnknownKey ? 'This file has no such setting (names are case-sensitive)' : issue?.message;
  throw invalid(offsetOf(document, path), `${path.length > 0 ? `${path.join('.')}: ` : ''}${cause}.`);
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
