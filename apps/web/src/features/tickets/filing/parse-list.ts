export interface ListedTicket {
  title: string;
  body: string;
  /** Its lines as they were written. */
  source: string;
}

const MARKER = /^(?:[-*+•◦▪–—]|\d{1,3}[.)])(?:\s+|$)/;
const CHECKBOX = /^(?:\[[ xX]\]|[☐☑])(?:\s+|$)/;
const HEADING_OR_RULE = /^(?:#{1,6}\s|(?:[-*_=]\s*){3,}$)/;

const indentOf = (line: string): number => line.length - line.trimStart().length;

/**
 * A ticket for each line, without its bullet, number or checkbox. Lines that are indented below it, and a spreadsheet's
 * further columns, are its description. Headings are left out.
 */
export function parseList(text: string): ListedTicket[] {
  const items: { title: string; indent: number; cells: string[]; lines: string[] }[] = [];
  for (const line of text.replace(/^\uFEFF/, '').split(/\r\n|[\r\n\u2028\u2029]/)) {
    const last = items.at(-1);
    if (last && (!line.trim() || indentOf(line) > last.indent)) {
      last.lines.push(line);
    } else if (!HEADING_OR_RULE.test(line.trim())) {
      const [title = '', ...cells] = line.trim().replace(MARKER, '').replace(CHECKBOX, '').split('\t');
      if (title) items.push({ title: title.trim(), indent: indentOf(line), cells, lines: [line] });
    }
  }
  return items.map(({ title, cells, lines }) => {
    const below = lines.slice(1);
    const indent = below.reduce((least, line) => (line.trim() ? Math.min(least, indentOf(line)) : least), Infinity);
    const body = [...cells, ...below.map((line) => line.slice(indent))].join('\n').trim();
    return { title, body, source: lines.join('\n') };
  });
}
