import { CST, isAlias, isCollection, isNode, isPair, Lexer, Parser, type Document, type Node } from 'yaml';
import { limits } from './limits.ts';

export type Fault = [offset: number, cause: string];

export const TOO_LARGE = `larger than ${limits.settingsFileBytes / 1024} KiB.`;

/** The marks that begin an item. */
const ITEM_MARKS = new Set(['map-value-ind', 'seq-item-ind', 'explicit-key-ind', 'comma', 'doc-start']);

/** Reads only the tokens. The parser recurses, compares each key with all before it, and searches for each alias. */
export function exceededYamlLimit(text: string): Fault | undefined {
  const parser = new Parser();
  let [items, aliases] = [0, 0];
  for (const token of new Lexer().lex(text)) {
    const { offset } = parser;
    Array.from(parser.next(token));
    const type = CST.tokenType(token) ?? '';
    if (ITEM_MARKS.has(type) && ++items > limits.settingsItems) {
      return [offset, `the file has more than ${limits.settingsItems.toLocaleString('en')} items.`];
    }
    if (type === 'alias' && ++aliases > limits.settingsAliases) {
      return [offset, `the file has more than ${limits.settingsAliases} aliases.`];
    }
    if (parser.stack.filter((open) => CST.isCollection(open)).length > limits.settingsDepth) {
      return [offset, `the file is nested more than ${limits.settingsDepth} levels deep.`];
    }
  }
  return undefined;
}

/** A few aliases of aliases can stand for gigabytes, and the parser's own count misses those that are merged with `<<`. */
export function exceededByAliases(document: Document, length: number): Fault | undefined {
  const anchored = new Map<string, number>();
  let total = length;
  let fault: Fault | undefined;

  function writeOut(node: unknown): void {
    if (isPair(node)) for (const part of [node.key, node.value]) writeOut(part);
    if (!isNode(node)) return;
    const [[start = 0, end = 0] = [], before] = [node.range ?? undefined, total];
    if (isAlias(node)) {
      total += anchored.get(node.source) ?? 0;
      if (total > limits.settingsFileBytes) fault ??= [start, `with each alias written out, the file is ${TOO_LARGE}`];
      return;
    }
    // An alias within its own anchor has no end.
    if (node.anchor) anchored.set(node.anchor, Number.POSITIVE_INFINITY);
    if (isCollection<Node>(node)) for (const item of node.items) writeOut(item);
    if (node.anchor) anchored.set(node.anchor, end - start + total - before);
  }
  writeOut(document.contents);
  return fault;
}
