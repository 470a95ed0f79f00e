// Only what would make text vanish is escaped. An agent reads the result, and a backslash in a name would mislead it.
export const literal = (text: string): string => text.replace(/<(?=[!?/a-z])/gi, '\\<');

const fenceFor = (code: string, least: number): string =>
  '`'.repeat((code.match(/`+/g) ?? []).reduce((longest, { length }) => Math.max(longest, length + 1), least));

export function inlineCode(code: string): string {
  const [fence, space] = [fenceFor(code, 1), code.includes('`') ? ' ' : ''];
  return fence + space + code + space + fence;
}

export function fenced(code: string, language: string): string {
  const fence = fenceFor(code, 3);
  return `${fence}${/^[\w+#-]+$/.test(language) ? language : ''}\n${code}\n${fence}`;
}

export const prefixLines = (text: string, first: string, rest: string): string =>
  text
    .split('\n')
    .map((line, index) => ((index === 0 ? first : rest) + line).trimEnd())
    .join('\n');

/** The first row is the header. */
export function markdownTable([header = [], ...rows]: string[][]): string {
  const width = rows.reduce((widest, { length }) => Math.max(widest, length), header.length);
  const line = (cells: string[]): string =>
    `| ${cells.map((cell) => cell.trim().replaceAll('|', '\\|').replace(/\n+/g, '<br>')).join(' | ')} |`;
  const top = Array.from({ length: width }, (_, index) => header[index] ?? '');
  return width === 0 ? '' : [top, top.map(() => '---'), ...rows].map(line).join('\n');
}

/** White on Jira's white page. */
export const isUnseenColor = (color: string): boolean =>
  /^(white|transparent|#f{3}|#(f[0-9a-f]){3})$/i.test(color.trim());
