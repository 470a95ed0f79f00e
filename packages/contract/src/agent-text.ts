// Reads the little structure that Slipway asks of an agent's answers. Models vary the form, so this is lenient.
import type { Review } from './steps.ts';

export interface Section {
  /** Its heading's line as written, or empty for what comes before the first. */
  heading: string;
  /** The heading's words, in lower case. */
  name: string;
  level: number;
  text: string;
}

const MOST_PATHS = 500;

/** Splits Markdown at its `#` headings, but not inside a code block or a comment. */
export function splitSections(markdown: string): Section[] {
  const sections = [{ heading: '', name: '', level: 0, lines: [] as string[] }];
  let closes: ((line: string) => boolean) | undefined;
  for (const line of markdown.replace(/^\uFEFF/, '').split(/\r\n?|\n/)) {
    const [, marks, words = ''] = (!closes && /^ {0,3}(#{1,6})[ \t](.*)/.exec(line)) || [];
    if (marks) {
      const name = (words.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join(' ');
      sections.push({ heading: line.trim(), name, level: marks.length, lines: [] });
      continue;
    }
    sections.at(-1)?.lines.push(line);
    const [, fence] = /^\s*(```+|~~~+(?!~))[^`]*$/.exec(line) ?? [];
    if (closes) closes = closes(line) ? undefined : closes;
    else if (fence) closes = (later) => later.trim().startsWith(fence) && /^(`+|~+)$/.test(later.trim());
    else if (line.trimStart().startsWith('<!--') && !line.includes('-->')) closes = (later) => later.includes('-->');
  }
  return sections.map(({ lines, ...section }) => ({ ...section, text: lines.join('\n').trim() }));
}

export const joinSections = (sections: readonly Section[]): string =>
  sections
    .flatMap(({ heading, text }) => [heading, text])
    .filter(Boolean)
    .join('\n\n');

/** The paths that a plan lists under a heading about files. */
export function plannedPaths(plan: string): string[] {
  const lines = splitSections(plan)
    .filter(({ name }) => /\bfiles\b/.test(name))
    .flatMap(({ text }) => text.split('\n'));
  const paths = lines.flatMap((line) => {
    const [, item] = /^\s*(?:[-*+]|\d+[.)])\s+(.+)/.exec(line) ?? [];
    if (!item) return [];
    const path = /`([^`]+)`/.exec(item)?.[1] ?? /^\**([^\s*:,]+)/.exec(item)?.[1] ?? '';
    return [path.replace(/^(\/slipway\/tree)?\.?\/+/, '').replace(/:\d[\d-]{0,20}$/, '')];
  });
  return [...new Set(paths.filter((path) => path && path.length <= 1024 && !/^none\.?$/i.test(path)))].slice(
    0,
    MOST_PATHS,
  );
}

/** Only a last line that plainly approves is an approval. */
export function verdictOf(review: string): Review['verdict'] {
  const lines = review.split('\n').map((line) => (line.toLowerCase().match(/[a-z]+/g) ?? []).join(' '));
  const verdict = lines.findLast((line) => line.startsWith('verdict ')) ?? '';
  if (/^verdict approved?$/.test(verdict)) return 'approved';
  return /\bchanges?\b/.test(verdict) ? 'changes' : 'unclear';
}

/** Takes the sections headed "Comment N" out of an answer. */
export function splitReplies(answer: string, ids: readonly number[]): { rest: string; replies: Map<number, string> } {
  const replies = new Map<number, string>();
  const rest = splitSections(answer).filter(({ name, text }) => {
    const id = Number(/^(?:(?:reply|answer) to )?comment (\d+)\b/.exec(name)?.[1]);
    if (!ids.includes(id)) return true;
    if (text) replies.set(id, [replies.get(id), text].filter(Boolean).join('\n\n'));
    return false;
  });
  return { rest: replies.size > 0 ? joinSections(rest) : answer, replies };
}

/** With a fence that nothing in the text can close. */
export function codeBlock(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}\n${text.trimEnd()}\n${fence}`;
}
