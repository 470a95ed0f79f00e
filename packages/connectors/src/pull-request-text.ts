import { createHash } from 'node:crypto';
import { cutText, cutToBytes } from './cut-text.ts';
import { inertTitle } from './inert-markdown.ts';

export interface PullRequestText {
  title: string;
  body: string;
}

/** In UTF-16 units, but for `titleBytes`. */
export interface TextLimits {
  title: number;
  body: number;
  titleBytes?: number;
}

const END = '<!-- slipway:end -->';
/** The opening mark holds a hash of the title that Slipway wrote, so that a person's title can be told from it. */
const MARKED_PART = /<!-- slipway:begin (\w+) -->(?:(?!<!-- slipway:begin )[^])*?<!-- slipway:end -->/;

const hashOf = (title: string): string => createHash('sha256').update(title).digest('hex').slice(0, 12);

/** What a pull request should say. Given its `current` text, a person's title and all outside the marks are kept. */
export function mergeText(wanted: PullRequestText, limits: TextLimits, current?: PullRequestText): PullRequestText {
  const line = inertTitle(wanted.title.replace(/[\s\p{Cc}]+/gu, ' ').trim());
  const ownTitle = cutToBytes(cutText(line, limits.title), limits.titleBytes ?? Infinity) || 'Untitled';
  // Browsers save a form's lines with CRLF.
  const body = current?.body.replaceAll('\r\n', '\n') ?? '';
  const marked = MARKED_PART.exec(body);
  const title = !current || marked?.[1] === hashOf(current.title) ? ownTitle : current.title;

  const before = marked ? body.slice(0, marked.index) : body && `${body}\n\n`;
  const after = marked ? body.slice(marked.index + marked[0].length) : '';
  const surround = (part: string): string =>
    `${before}<!-- slipway:begin ${hashOf(ownTitle)} -->\n\n${part}\n\n${END}${after}`;
  const room = limits.body - surround('').length;
  if (current && room < 0) return current;
  const part = wanted.body.replaceAll('\r\n', '\n').replaceAll('<!-- slipway:', '<!--  slipway:').trim();
  const merged = surround(cutAtLine(keepTicks(part, marked?.[0] ?? ''), room));
  return { title, body: current && merged === body ? current.body : merged };
}

/** People tick the boxes of the repository's template, which lies inside the marks. */
function keepTicks(part: string, earlier: string): string {
  const lines = new Set(earlier.replaceAll('[X]', '[x]').split('\n'));
  return part.replace(/^[ \t]*(?:[-*+]|\d+\.) +\[ \].*/gm, (line) => {
    const ticked = line.replace('[ ]', '[x]');
    return lines.has(ticked) && !lines.has(line) ? ticked : line;
  });
}

/** A cut inside a line could open a code span, and bring its content to life. */
export function cutAtLine(text: string, limit: number): string {
  const cut = cutText(text, limit);
  return cut === text ? text : cut.replace(/\n[^\n]*$/, '\n…');
}
