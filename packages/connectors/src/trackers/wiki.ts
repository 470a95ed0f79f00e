// Jira's wiki markup, which its webhooks and Data Center's API give descriptions and comments in, as Markdown.
import { fenced, inlineCode, isUnseenColor, literal, markdownTable, prefixLines } from './markdown-parts.ts';

const VERBATIM = /\{(code|noformat)(?::([^{}\n]*))?\}([^]*?)(?:\{\1\}|$)/gi;
const COLORED = /\{color:([^{}\n]*)\}([^]*?)(?:\{color\}|$)/gi;
const QUOTED = /\{(quote|panel)(?::([^{}\n]*))?\}([^]*?)(?:\{\1\}|$)/gi;
/** Inside these, the other marks mean nothing. */
const ATOM = /(\{\{(?:(?!\{\{).)+?\}\}|\\.|\[[^[\]]+\]|![^\s!|]+\.\w{2,5}(?:\|[^!]*)?!|https?:\/\/[^\s|\]]+)/;
const EMPHASES = { '*': '**', _: '*', '-': '~~' };
/** An atom is set aside under this character, which the text is cleared of. */
const HELD = '\0';

function convertAtom(atom: string): string {
  if (atom.startsWith('{{')) return inlineCode(atom.slice(2, -2).replace(/^\{\}|\{\}$/g, ''));
  if (atom === '\\\\') return '\n';
  if (atom.startsWith('\\')) return /[{}!|^+?-]/.test(atom) ? atom.slice(1) : atom;
  if (atom.startsWith('!')) return '(attachment)';
  if (!atom.startsWith('[')) return atom;
  const [label = '', target = label] = atom.slice(1, -1).split('|');
  if (label.startsWith('~')) return `@${label.replace(/^~(accountid:)?/, '')}`;
  if (!/^(https?|mailto):/i.test(target)) return literal(atom);
  return label === target ? target : `[${literal(label)}](${target.replaceAll(' ', '%20')})`;
}

/** Hands `work` the line with its atoms set aside, and a function that converts a piece of that. */
function withAtoms<Result>(line: string, work: (rest: string, convert: (piece: string) => string) => Result): Result {
  const pieces = line.split(ATOM);
  const rest = pieces.map((piece, index) => (index % 2 ? `${HELD}${index}${HELD}` : piece)).join('');
  return work(rest, (piece) =>
    literal(piece)
      .replace(/\{([*_-])\}/g, '$1')
      .replace(
        /(?<![\p{L}\p{N}*_-])([*_-])(?![\s*-])((?:(?!\1).)*?\S)\1(?![\p{L}\p{N}])/gu,
        (_, mark: keyof typeof EMPHASES, text: string) => EMPHASES[mark] + text + EMPHASES[mark],
      )
      .split(HELD)
      .map((part, index) => (index % 2 ? convertAtom(pieces[Number(part)] ?? '') : part))
      .join(''),
  );
}

const convertInline = (line: string): string => withAtoms(line, (rest, convert) => convert(rest));
const cellsOf = (row: string): string[] =>
  withAtoms(row.trim(), (rest, convert) =>
    rest
      .replace(/^\|\|?|\|\|?$/g, '')
      .split(/\|\|?/)
      .map(convert),
  );

function convertLine(line: string): string {
  const [, start = '', text = line] = /^ {0,8}(h[1-6]\.|bq\.|[*#]{1,10}|-) +(.*)$/s.exec(line) ?? [];
  if (/^ {0,8}-{4,}$/.test(line)) return '\n---';
  if (start.startsWith('h')) return `${'#'.repeat(Number(start[1]))} ${convertInline(text)}`;
  if (start === 'bq.') return `> ${convertInline(text)}\n`;
  const bullets = Array.from(start, (mark) => (mark === '#' ? '1. ' : '- '));
  const bullet = bullets.pop() ?? '';
  return ' '.repeat(bullets.join('').length) + bullet + convertInline(text);
}

function convertLines(text: string): string {
  const lines: (string | string[][])[] = [];
  for (const line of text.split('\n')) {
    const last = lines.at(-1);
    if (!line.trimStart().startsWith('|')) lines.push(convertLine(line.trimEnd()));
    else if (Array.isArray(last)) last.push(cellsOf(line));
    else lines.push([cellsOf(line)]);
  }
  return lines.map((line) => (Array.isArray(line) ? `\n${markdownTable(line)}\n` : line)).join('\n');
}

/** Converts what `pattern` matches, which has a name, options and content, apart from what lies between. */
function convertAround(
  text: string,
  pattern: RegExp,
  inside: (options: string, content: string) => string,
  outside: (text: string) => string,
): string {
  const blocks: string[] = [];
  let done = 0;
  for (const match of text.matchAll(pattern)) {
    blocks.push(outside(text.slice(done, match.index)), inside(match[2] ?? '', match[3] ?? ''));
    done = match.index + match[0].length;
  }
  return [...blocks, outside(text.slice(done))].filter(Boolean).join('\n\n');
}

const convertPlain = (text: string): string =>
  convertLines(text)
    .replace(/\n{3,}/g, '\n\n')
    .trim();

function convertProse(text: string): string {
  const seen = text.replace(COLORED, (_, color: string, content: string) => (isUnseenColor(color) ? '' : content));
  const quote = (options: string, content: string): string => {
    const title = /(?:^|\|)title=([^|]*)/.exec(options)?.[1];
    return prefixLines(convertPlain(title ? `*${title}*\n${content}` : content), '> ', '> ');
  };
  return convertAround(seen.replace(/\{anchor:[^{}]*\}/g, ''), QUOTED, quote, convertPlain);
}

export const wikiToMarkdown = (wiki: string): string =>
  convertAround(
    wiki.replace(/\r\n?/g, '\n').replaceAll(HELD, ''),
    VERBATIM,
    (options, code) => fenced(code.replace(/^\n|\n$/g, ''), options.split('|')[0]?.replace(/^language=/, '') ?? ''),
    convertProse,
  );
