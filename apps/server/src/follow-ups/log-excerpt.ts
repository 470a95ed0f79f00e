import { stripVTControlCharacters } from 'node:util';
import { stripInvisible } from '@slipway/connectors/hidden-text';

const LINE_CHARACTERS = 400;
const TAIL_LINES = 25;
const [LINES_BEFORE, LINES_AFTER] = [3, 12];
const GAP = '[…]';

const TIMESTAMP = /^\uFEFF?\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?Z( \w\w[OE][ +]| |$)/;
const SECTION_MARK = /section_(start|end):\d+:[\w.-]+(\[[^\]]*\])?|^(##\[|::)(end)?group(\]|::)/g;
/** What a job prints after this is its clean-up. */
const JOB_FAILED = /^(##\[error\]|::error::)|Failure - Main /;
const TROUBLE =
  /\b(errors?|fail(s|ed|ures?)?|fatal|panic(ked)?|exception|traceback|not ok|ERR!)\b|[a-z](Error|Exception)\b|[✕✖✗×]/i;
const NO_TROUBLE = /\b(0|no) (errors?|fail(ed|ures?))\b|^\s*([✓✔√]|ok \d|PASS\b)/i;

/** Never inside a word: tokens and models' keys are masked later, on the runner, which would not know a part of one. */
function shorten(line: string, most: number): string {
  if (line.length <= most) return line;
  const room = line.slice(0, most - GAP.length);
  return room.slice(0, Math.max(room.lastIndexOf(' '), room.lastIndexOf('"')) + 1) + GAP;
}

function plainLines(log: string): string[] {
  return log.split(/\r?\n/).flatMap((raw) => {
    // A progress bar writes over its own line.
    const shown = raw.replace(TIMESTAMP, '').split('\r').findLast(Boolean) ?? '';
    const line = stripVTControlCharacters(shorten(shown, LINE_CHARACTERS * 4)).replace(SECTION_MARK, '');
    return line.trim() ? [stripInvisible(shorten(line, LINE_CHARACTERS)).trimEnd()] : [];
  });
}

/** The end of the step that failed, and as many of the complaints before it as fit, the latest first. */
export function logExcerpt(log: string, budget: number): string {
  const all = plainLines(log);
  const lines = all.slice(0, all.findLastIndex((line) => JOB_FAILED.test(line)) + 1 || undefined);
  const kept = new Set<number>();
  let room = budget - GAP.length - 1;
  const keep = (from: number, to: number, reserve = 0): void => {
    const step = Math.sign(to - from);
    for (let at = from; at !== to; at += step) {
      const line = lines[at];
      if (line === undefined || kept.has(at)) continue;
      const cost = line.length + 1 + (kept.has(at - step) ? 0 : GAP.length + 1);
      if (cost > room - reserve) return;
      room -= cost;
      kept.add(at);
    }
  };

  const last = lines.length - 1;
  keep(last, last - TAIL_LINES, budget / 2);
  for (let at = last; at >= 0; at--) {
    const line = lines[at] ?? '';
    if (!TROUBLE.test(line) || NO_TROUBLE.test(line)) continue;
    keep(at, at + LINES_AFTER + 1);
    if (kept.has(at)) keep(at - 1, at - LINES_BEFORE - 1);
  }
  keep(last, last - TAIL_LINES * 2);
  const shown = [...kept]
    .sort((a, b) => a - b)
    .flatMap((at) => (at === 0 || kept.has(at - 1) ? [lines[at]] : [GAP, lines[at]]));
  return shown.join('\n');
}
