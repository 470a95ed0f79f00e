// A spreadsheet runs a cell that starts with one of these signs, unless an apostrophe comes first. Text that already
// starts with apostrophes gets one more, so that reading undoes exactly what writing did.
const FORMULA = /^'*(?:\s*[=+\-@＝＋－＠]|[\t\r])/;

export const escapeFormula = (text: string): string => (FORMULA.test(text) ? `'${text}` : text);

export const unescapeFormula = (text: string): string =>
  text.startsWith("'") && FORMULA.test(text) ? text.slice(1) : text;
