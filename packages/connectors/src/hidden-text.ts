// A person approves what they see. Whatever a page would not show them must not reach an agent either.
import type { Nodes } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';

const INVISIBLE = /[^\P{Cc}\n\t]|[\p{Cf}\p{Cs}\p{Default_Ignorable_Code_Point}]/gu;
/** Comments, declarations and instructions. One that is never closed hides all that follows. */
const HIDDEN_HTML = /<!--[^]*?(?:-->|$)|<[?!][^>]*(?:>|$)|<(script|style|template|noscript)\b[^]*?(?:<\/\1\s*>|$)/gi;
const TAG = /<([a-z][a-z0-9-]*)(\s(?:"[^"]*"|'[^']*'|[^"'<>])*)>/gi;
const ADDRESS = /\s(?:href|src)\s*=\s*(?:"[^"\s]*"|'[^'\s]*')/i;
/** Parsing takes time or stack out of all proportion to such nesting, or to so many brackets. */
const DEEP_NESTING = /^(?:[ \t]*(?:>|[*+-][ \t]|\d{1,9}[.)][ \t])){20}/m;
const MOST_MARKS = 3000;
const MOST_PASSES = 5;

export const stripInvisible = (text: string): string => text.replace(/\r\n?/g, '\n').replace(INVISIBLE, '');

const stripHtml = (html: string): string =>
  html
    .replace(HIDDEN_HTML, '')
    .replace(TAG, (_, name: string, attributes: string) => `<${name}${ADDRESS.exec(attributes)?.[0] ?? ''}>`);

function* descendants(node: Nodes): Generator<Nodes> {
  yield node;
  if ('children' in node) for (const child of node.children) yield* descendants(child);
}

const addressOf = (url: string): string => url.replace(/[\s()<>]/g, (mark) => (/\s/.test(mark) ? '%20' : `\\${mark}`));

/** What stands in for the node's source, or undefined if it hides nothing. */
function visibleSource(node: Nodes, source: string, used: ReadonlySet<string>): string | undefined {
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
    case 'definition':
      if (!used.has(node.identifier)) return '';
      return node.title ? `[${node.identifier}]: ${addressOf(node.url)}` : undefined;
    case 'code':
      // Only the first word after a fence has any effect on the page.
      return node.meta ? source.replace(/^([`~]+\s*\S+).*/, '$1') : undefined;
    default:
      return undefined;
  }
}

function stripOnce(text: string): string {
  const root = fromMarkdown(text, { extensions: [{ disable: { null: ['attention'] } }] });
  const nodes = [...descendants(root)];
  const used = new Set(nodes.flatMap((node) => ('referenceType' in node ? [node.identifier] : [])));
  let [result, done] = ['', 0];
  for (const node of nodes) {
    const [start = 0, end = 0] = [node.position?.start.offset, node.position?.end.offset];
    if (start < done) continue;
    const visible = visibleSource(node, text.slice(start, end), used);
    if (visible === undefined) continue;
    result += text.slice(done, start) + visible;
    done = end;
  }
  return result + text.slice(done);
}

/** For text that cannot be parsed in good time. It spares no code, and leaves no mark that could hide anything. */
const stripBluntly = (text: string): string =>
  stripHtml(text)
    .replace(/^[ \t>*+-]*\[[^\]\n]*\]:.*$/gm, '')
    .replace(/!\[[^[\]]*\]/g, '![]')
    .replace(/(\]\([^\s()[\]]*)\s[^()[\]]*\)/g, '$1)')
    .replace(/<(?=[!?])/g, '&lt;');

/**
 * Markdown without what its page does not show: HTML comments and attributes, invisible characters, images' and
 * links' descriptions, and unused link definitions. Code is visible, so only invisible characters leave it.
 */
export function stripHiddenText(markdown: string): string {
  let text = stripInvisible(markdown);
  if (!/[<[`~]/.test(text)) return text.trim();
  // Taking one hidden part out can join its neighbours into another.
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    if (DEEP_NESTING.test(text) || text.split(/[[<]/).length > MOST_MARKS) break;
    const stripped = stripOnce(text);
    if (stripped === text) return text.trim();
    text = stripped;
  }
  return stripBluntly(text).trim();
}
