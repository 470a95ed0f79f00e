// Atlassian Document Format, which Jira Cloud's API gives descriptions and comments in, as Markdown.
import { fenced, inlineCode, isUnseenColor, literal, markdownTable, prefixLines } from './markdown-parts.ts';

interface AdfNode {
  type?: unknown;
  text?: unknown;
  attrs?: Record<string, unknown> | null;
  marks?: unknown;
  content?: unknown;
}

const MAX_DEPTH = 50;
const WRAPPERS: Record<string, string> = { strong: '**', em: '*', strike: '~~' };
const INLINE_PARENTS = new Set(['paragraph', 'heading', 'taskItem', 'decisionItem', 'caption']);

const nodesIn = (list: unknown): AdfNode[] =>
  Array.isArray(list) ? (list as unknown[]).filter((one) => typeof one === 'object' && one !== null) : [];
const textIn = (value: unknown): string => (typeof value === 'string' ? value : '');
const attribute = (node: AdfNode, name: string): string => textIn(node.attrs?.[name]);

function markedText(node: AdfNode): string {
  const marks = nodesIn(node.marks);
  const markOf = (type: string): AdfNode | undefined => marks.find((mark) => mark.type === type);
  const [source, color, link] = [textIn(node.text), markOf('textColor'), markOf('link')];
  if (color && isUnseenColor(attribute(color, 'color'))) return '';
  const core = source.trim();
  if (!core) return source;
  let text = markOf('code') ? inlineCode(core) : literal(core);
  for (const [type, wrapper] of Object.entries(WRAPPERS)) if (markOf(type)) text = wrapper + text + wrapper;
  if (link) text = `[${text}](${attribute(link, 'href').replaceAll(' ', '%20')})`;
  // Emphasis may not begin or end with a space.
  return source.replace(core, () => text);
}

function render(node: AdfNode, depth: number): string {
  if (depth > MAX_DEPTH) return '';
  const type = textIn(node.type);
  const children = nodesIn(node.content);
  const parts = (): string[] => children.map((child) => render(child, depth + 1));
  const inner = (gap = '\n\n'): string =>
    INLINE_PARENTS.has(type) ? parts().join('') : parts().filter(Boolean).join(gap);
  const item = (bullet: string, text: string): string => prefixLines(text, bullet, ' '.repeat(bullet.length));

  switch (type) {
    case 'text':
      return markedText(node);
    case 'hardBreak':
      return '\n';
    case 'rule':
      return '---';
    case 'heading':
      return `${'#'.repeat(Math.min(Math.max(Number(node.attrs?.level) || 1, 1), 6))} ${inner()}`;
    case 'codeBlock':
      return fenced(children.map((child) => textIn(child.text)).join(''), attribute(node, 'language'));
    case 'blockquote':
    case 'panel':
      return prefixLines(inner(), '> ', '> ');
    case 'bulletList':
    case 'decisionList':
      return parts()
        .map((text) => item('- ', text))
        .join('\n');
    case 'orderedList':
      return parts()
        .map((text, index) => item(`${(Number(node.attrs?.order) || 1) + index}. `, text))
        .join('\n');
    case 'taskList':
      return parts()
        .map((text, index) => (children[index]?.type === 'taskList' ? item('  ', text) : text))
        .join('\n');
    case 'taskItem':
      return item('- ', `[${attribute(node, 'state') === 'DONE' ? 'x' : ' '}] ${inner()}`);
    case 'listItem':
      return inner('\n');
    case 'table':
      return markdownTable(children.map((row) => nodesIn(row.content).map((cell) => render(cell, depth + 2))));
    case 'expand':
    case 'nestedExpand':
      return [literal(attribute(node, 'title')), inner()].filter(Boolean).join('\n\n');
    case 'mention':
    case 'status':
    case 'emoji':
      return literal(attribute(node, 'text') || attribute(node, 'shortName'));
    case 'inlineCard':
    case 'blockCard':
    case 'embedCard':
      return attribute(node, 'url');
    case 'date':
      return new Date(Number(node.attrs?.timestamp)).toJSON()?.slice(0, 10) ?? '';
    case 'media':
    case 'mediaInline':
      return '(attachment)';
    default:
      // Atlassian adds kinds of node, and their text should not get lost.
      return inner();
  }
}

export const adfToMarkdown = (document: object): string => render(document, 0).trim();
