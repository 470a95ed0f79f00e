// Untrusted text as Markdown that cannot mention anyone, close an issue, load an image or reach past its own end.
import type { Nodes, Root, RootContent } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown, gfmToMarkdown } from 'mdast-util-gfm';
import { toMarkdown } from 'mdast-util-to-markdown';
import { gfm } from 'micromark-extension-gfm';
import { cutText } from './cut-text.ts';

const BREAK = '\u200B';
/** GitHub's words, GitLab's "implements" and "-ing", and Gitea's "reopens". */
const KEYWORD = String.raw`(?<![a-z])(cl(?=os)|f(?=ix)|re(?=solv|open)|im(?=plement))(?=(?:os|ix|solv|open|plement)(?:e|es|ed|s|ing)?`;
const ISSUE = String.raw`(?:[\W_]{1,100}issues?)?[\W_]{0,100}(?:[\w./-]{0,255}[#!]\d|\b[a-z]\w{1,30}-\d|https?:|www\.)`;
/** Broken in code too, because a squash merge can make the body a commit message. */
const KEYWORD_BEFORE_ISSUE = new RegExp(`${KEYWORD}${ISSUE})`, 'gi');
/** What follows may be a link to an issue. */
const KEYWORD_AT_END = new RegExp(String.raw`${KEYWORD}[\s:]*$)`, 'gi');
/** GitHub draws these instead of showing them. */
const DRAWN_LANGUAGES = /^(mermaid|geojson|topojson|stl|math)/i;
/** Parsing takes time or stack out of all proportion to such nesting, or to so many marks. */
const DEEP_NESTING = /^(?:[ \t>*+-]|\d{1,9}[.)]){0,200}?(?:(?:>|[*+-][ \t]|\d{1,9}[.)][ \t])[ \t]*){20}/m;
const MAX_DEPTH = 40;
const MAX_MARKS = 1500;

const inertCode = (code: string): string => code.replace(KEYWORD_BEFORE_ISSUE, `$1${BREAK}`);
const inertText = (text: string): string =>
  inertCode(text)
    .replace(KEYWORD_AT_END, `$1${BREAK}`)
    .replace(/@(?=\w)|@$/g, `@${BREAK}`);
/** A title is not Markdown, but it can notify people, and a squash merge makes it a commit's subject. */
export const inertTitle = (title: string): string => inertCode(title).replace(/(?<!\w)@(?=\w)/g, `@${BREAK}`);
const textNode = (value: string): RootContent => ({ type: 'text', value: inertText(value) });
const parent = (type: string, children: Nodes[], fields = {}): RootContent =>
  ({ ...fields, type, children }) as RootContent;

/** Drops control characters, and the marks that reverse the direction in which text is shown. */
const printable = (text: string): string =>
  text.replace(/\r\n?/g, '\n').replace(/[^\P{Cc}\n\t]|[\p{Cs}\u202A-\u202E\u2066-\u2069]/gu, '');
const oneLine = (text: string, limit: number): string =>
  printable(cutText(text.trim(), limit)).replace(/\s+/g, ' ').trim();

const parse = (text: string): Root => fromMarkdown(text, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] });
const write = (node: Nodes): string =>
  toMarkdown(node, {
    bullet: '-',
    extensions: [gfmToMarkdown({ tablePipeAlign: false })],
    unsafe: [{ character: '$', inConstruct: 'phrasing' }],
  }).trimEnd();

function* descendants(node: Nodes, depth = 0): Generator<Nodes> {
  if (depth > MAX_DEPTH) throw new RangeError('Nested too deeply');
  yield node;
  if ('children' in node) for (const child of node.children) yield* descendants(child, depth + 1);
}

function link(url: string | undefined, children: RootContent[]): RootContent[] {
  if (!url || !/^https?:/i.test(url) || !URL.canParse(url)) return children;
  return [parent('link', children, { url: new URL(url).href })];
}

function defuse(node: Nodes, urls: Map<string, string>, inBlock: boolean): RootContent[] {
  const holdsBlocks = ['root', 'blockquote', 'listItem', 'footnoteDefinition'].includes(node.type);
  const children = 'children' in node ? node.children.flatMap((child) => defuse(child, urls, holdsBlocks)) : [];
  switch (node.type) {
    case 'root':
      return children;
    case 'text':
      return [textNode(node.value)];
    case 'html':
      return [inBlock ? { type: 'code', value: inertCode(node.value) } : textNode(node.value)];
    case 'inlineCode':
      return [{ type: 'inlineCode', value: inertCode(node.value.replaceAll('\n', ' ')) }];
    case 'code': {
      const keepsLanguage = /^[\w+-]+$/.test(node.lang ?? '') && !DRAWN_LANGUAGES.test(node.lang ?? '');
      return [{ type: 'code', lang: keepsLanguage ? node.lang : null, value: inertCode(node.value) }];
    }
    case 'heading':
      // It would pass for one of the body's own sections.
      return children.length > 0 ? [parent('paragraph', [parent('strong', children)])] : [];
    case 'link':
    case 'linkReference':
      return link(node.type === 'link' ? node.url : urls.get(node.identifier), children);
    case 'image':
    case 'imageReference':
      return link(node.type === 'image' ? node.url : urls.get(node.identifier), [
        textNode(`Image: ${node.alt || 'open'}`),
      ]);
    // Definitions hold for the whole page.
    case 'definition':
      return [];
    case 'footnoteReference':
      return [textNode(`(${node.identifier})`)];
    case 'footnoteDefinition':
      return [parent('paragraph', [textNode(`(${node.identifier})`)]), ...children];
    default:
      return [parent(node.type, children, node)];
  }
}

const isLive = (node: Nodes): boolean =>
  /^(html|image|definition|footnote|heading)/.test(node.type) ||
  (node.type === 'text' && (/@\w/.test(node.value) || inertCode(node.value) !== node.value));

/** Undefined where the result cannot be shown to be inert, by reading it back. */
function tryQuote(text: string): string | undefined {
  if (DEEP_NESTING.test(text) || text.split(/[*_[\]~]/).length > MAX_MARKS) return undefined;
  try {
    const root = parse(text);
    const definitions = [...descendants(root)].filter((node) => node.type === 'definition');
    const urls = new Map(definitions.map(({ identifier, url }) => [identifier, url] as const).reverse());
    const quoted = write(parent('blockquote', defuse(root, urls, true)));
    const readBack = parse(quoted);
    return readBack.children.length === 1 && ![...descendants(readBack)].some(isLive) ? quoted : undefined;
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

/** Escaping makes text longer, so less and less of the source is rendered until the result fits. */
function fit(text: string, limit: number, render: (length: number) => string): string {
  for (let length = Math.min(text.length, limit); ;) {
    const rendered = render(length);
    if (rendered.length <= limit || length === 0) return rendered;
    length = Math.floor(length * (limit / rendered.length) * 0.95);
  }
}

const fenced = (text: string): RootContent => ({ type: 'code', value: inertCode(text) });

/** Markdown as a block quote of at most `limit` characters. Images become links, and HTML is shown as text. */
export const quote = (markdown: string, limit: number): string =>
  fit(markdown, limit, (length) => {
    const source = printable(cutText(markdown, length));
    const quoted = tryQuote(source) ?? write(parent('blockquote', [fenced(source)]));
    return length < markdown.length ? `${quoted}\n>\n> _Cut short._` : quoted;
  });

/** A program's output as a code block. If it is too long its end is kept, since that usually has the cause. */
export const outputBlock = (text: string, limit: number): string =>
  fit(text, limit, (length) => write(fenced(printable(text.slice(text.length - length)))));

export const codeSpan = (text: string, limit: number): string =>
  write({ type: 'inlineCode', value: inertCode(oneLine(text, limit)) || ' ' });

/** One line that shows exactly as written. `limit` counts characters before they are escaped. */
export const plainLine = (text: string, limit: number): string =>
  write(parent('paragraph', [textNode(oneLine(text, limit))]));
