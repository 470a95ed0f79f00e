/* oxlint-disable no-control-regex -- control characters are this file's subject */
const COLOUR = /^\x1b\[[\d;:]*m$/;
const CONTROL_SEQUENCE =
  /\x1b\[[0-?]*[ -/]*[@-~]|\x1b[\]PX^_][^\x07\x1b\n]*(?:\x07|\x1b\\)|[\0-\x08\x0b-\x1f\x7f-\x9f]/g;
const RESET = '\x1b[0m';

/** Text that cannot move the cursor, retitle the window or write the clipboard. Its colours end with it. */
export function printable(text: string): string {
  const kept = text.replace(/\r\n?/g, '\n').replace(CONTROL_SEQUENCE, (found) => (COLOUR.test(found) ? found : ''));
  return kept.includes('\x1b') ? kept + RESET : kept;
}

/** Spells control characters out as JSON does, for text in which none may go unseen. */
export const escapeControls = (text: string): string =>
  text.replace(/[\0-\x08\x0b-\x1f\x7f-\x9f]/g, (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, '0')}`);
