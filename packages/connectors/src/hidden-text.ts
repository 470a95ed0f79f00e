// A person approves what they see. Whatever a page would not show them must not reach an agent either.
import type { Nodes } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';

const INVISIBLE = /[^\P{Cc}\n\t]|[\p{Cf}\p{Cs}\p{Default_Ignorable_Code_Point}]/gu;
/** A joiner or selector that shapes the emoji or the Arabic-script word around it, and so can be seen. */
const SHAPING =
  /(?<=\p{ExtPict})\uFE0F|(?<=\p{ExtPict}[\uFE0F\p{EMod}]?)\u200D(?=\p{ExtPict})|(?<=\p{sc=Arabic})\u200C(?=\p{sc=Arabic})/u;
const SHAPING_OR_INVISIBLE = new RegExp(`(${SHAPING.source})|${INVISIBLE.source}`, 'gu');
/** Comments, declarations and instructions. One that is never closed hides all that follows. */
const HIDDEN_HTML = /<!--[^]*?(?:-->|$)|<[?!][^>]*(?:>|$)|<(script|style|template|noscript)\b[^]*?(?:<\/\1\s*>|$)/gi;
const UNSHOWN_START = /^<(script|style|template|noscript)\b[^>]*>$/i;
const UNSHOWN_END = /^<\/(script|style|template|noscript)\s*>$/i;
const TAG = /<([a-z][a-z0-9-]*)(\s(?:"[^"]*"|'[^']*'|[^"'<>])*)>/gi;
const ADDRESS = /\s(?:href|src)\s*=\s*(?:"[^"\s]*"|'[^'\s]*')/i;
/** Parsing takes time or stack out of all proportion to such nesting, or to so many brackets and lines. */
const DEEP_NESTING = /^(?:[ \t]*(?:>|[*+-][ \t]|\d{1,9}[.)][ \t])){20}/m;
/** HTML, a table, a link, a definition or a fence. Parsing is most of a large import's time, so other text is spared it. */
const CAN_HIDE = /[<|]|\][(:]|```|~~~/;
const MOST_MARKS = 4000;
/** A paragraph costs the square of its words and punctuation. All of them together may cost as much as one of this many. */
const MOST_WORDS = 20_000;
const MOST_PASSES = 5;

export const stripInvisible = (text: string): string =>
  text.replace(/\r\n?/g, '\n').replace(SHAPING_OR_INVISIBLE, '$1');

const stripHtml = (html: string): string =>
  html
    .replace(HIDDEN_HTML, '')
    .replace(TAG, (_, name: string, attributes: string) => `<${name}${ADDRESS.exec(attributes)?.[0] ?? ''}>`);

function* descendants(node: Nodes): Generator<Nodes> {
  yield node;
  if ('children' in node) for (const child of node.children) yield* descendants(child);
}

const addressOf = (url: string): string => url.replace(/[\s()<>]/g, (mark) => (/\s/.test(mark) ? '%20' : `\\${mark}`));

interface Cut {
  start: number;
  end: number;
  /** What stands in for that part of the source. */
  visible: string;
}

const rangeOf = ({ position }: Nodes) => ({ start: position?.start.offset ?? 0, end: position?.end.offset ?? 0 });

/** Undefined if the node hides nothing. `shown` has the definitions that something refers to. */
function visibleSource(node: Nodes, source: string, shown: ReadonlySet<Nodes>): string | undefined {
  switch (node.type) {
    case 'html':
      return stripHtml(source);
    case 'image':
      return `![](${addressOf(node.url)})`;
    case 'imageReference':
      return `![][${node.identifier}]`;
    case 'link':
      if (node.children.length === 0) return '';
      return node.title ? `${source.slice(0, source.lastIndexOf(']('))}](${addressOf(node.url)})` : undefined;
    case 'footnoteDefinition':
      return shown.has(node) ? undefined : '';
    case 'definition':
      if (!shown.has(node)) return '';
      return node.title ? `[${node.identifier}]: ${addressOf(node.url)}` : undefined;
    case 'code':
      // Only the first word after a fence has any effect on the page.
      return node.meta ? source.replace(/^([`~]+\s*\S+).*/, '$1') : undefined;
    default:
      return undefined;
  }
}

/** Of several definitions with one name, only the first counts. */
function findShown(nodes: readonly Nodes[]): Set<Nodes> {
  const nameOf = (node: Nodes): string =>
    'identifier' in node ? `${node.type.startsWith('footnote')} ${node.identifier}` : '';
  const wanted = new Set(nodes.filter(({ type }) => type.endsWith('Reference')).map(nameOf));
  return new Set(nodes.filter((node) => /definition$/i.test(node.type) && wanted.delete(nameOf(node))));
}

/** What is hidden among a node's children, though none of them hides anything alone. */
function cutsAmong(node: Nodes): Cut[] {
  if (node.type === 'table') {
    // Cells beyond the header's are not drawn.
    const width = node.children[0]?.children.length ?? 0;
    return node.children.flatMap((row) => {
      const extra = row.children[width];
      return extra ? [{ start: rangeOf(extra).start, end: rangeOf(row).end, visible: '|' }] : [];
    });
  }
  const children: Nodes[] = 'children' in node ? node.children : [];
  const tags = children.filter((child) => child.type === 'html');
  const opening = tags.findIndex(({ value }) => UNSHOWN_START.test(value));
  const closing = tags.slice(opening).find(({ value }) => UNSHOWN_END.test(value));
  return tags[opening] && closing
    ? [{ start: rangeOf(tags[opening]).start, end: rangeOf(closing).end, visible: '' }]
    : [];
}

function stripOnce(text: string): string {
  const extensions = [gfm(), { disable: { null: ['attention', 'strikethrough'] } }];
  const nodes = [...descendants(fromMarkdown(text, { extensions, mdastExtensions: [gfmFromMarkdown()] }))];
  const shown = findShown(nodes);
  const cuts = nodes.flatMap((node): Cut[] => {
    const { start, end } = rangeOf(node);
    const visible = visibleSource(node, text.slice(start, end), shown);
    return visible === undefined ? cutsAmong(node) : [{ start, end, visible }];
  });
  let [result, done] = ['', 0];
  for (const { start, end, visible } of cuts.toSorted((one, other) => one.start - other.start || other.end - one.end)) {
    if (start < done) continue;
    result += text.slice(done, start) + visible;
    done = end;
  }
  return result + text.slice(done);
}

function isHardToParse(text: string): boolean {
  if (DEEP_NESTING.test(text) || text.split(/[[\]<\n]/, MOST_MARKS + 1).length > MOST_MARKS) return true;
  if (text.length <= MOST_WORDS) return false;
  const words = text.split('\n\n').map((paragraph) => paragraph.match(/\w+|[!-~]/g)?.length ?? 0);
  return words.reduce((cost, count) => cost + count ** 2, 0) > MOST_WORDS ** 2;
}

/** For text that cannot be parsed in good time. It spares no code, and leaves no mark that could hide anything. */
const stripBluntly = (text: string): string =>
  stripHtml(text)
    .replace(/^[ \t>*+-]*\[[^\]\n]*\]:.*$/gm, '')
    .replace(/!\[[^[\]]*\]/g, '![]')
    .replace(/(\]\([^\s()[\]]*)\s[^()[\]]*\)/g, '$1)')
    .replace(/<(?=[!?])/g, '&lt;');

/** Keeps the indentation that makes a first line code. */
const trimmed = (text: string): string => text.replace(/^\s*\n|^ {1,3}(?=\S)/, '').trimEnd();

/**
 * Markdown without what its page does not show: HTML comments and attributes, invisible characters, images' and
 * links' descriptions, and unused link definitions. Code is visible, so only invisible characters leave it.
 */
export function stripHiddenText(markdown: string): string {
  let text = trimmed(stripInvisible(markdown));
  if (!CAN_HIDE.test(text)) return text;
  // Taking one hidden part out can join its neighbours into another.
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    // What makes it hard may itself be hidden, to have the rest treated bluntly.
    if (isHardToParse(text)) text = stripHtml(text);
    if (isHardToParse(text)) break;
    const stripped = trimmed(stripOnce(text));
    if (stripped === text) return text;
    text = stripped;
  }
  return trimmed(stripBluntly(text));
}
