import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { GuardReport } from '@slipway/guard/report/report';
import { createPerson } from '@slipway/testkit/person';
import { createRemote, temporaryFolder } from '@slipway/testkit/repositories';
import { median, millisecondsOf, repeat, settleDisk } from '../measure/time.ts';
import type { Report } from '../report.ts';

const PARTS = 8;
const PART_BYTES = 1e9 / PARTS;
const CALLS_PER_LOG = 1000;
const ROUNDS = 3;
const OUTPUT_LINE = '  const total = items.reduce((sum, { price }) => sum + price, 0); // "net"\n';

/** In Claude Code's form, and cut off in its last line. Sessions 2n and 2n + 1 overlap, and no others. */
function logOf(session: number, cwd: string): string {
  const lines = Array.from({ length: CALLS_PER_LOG }, (_, call) => {
    const start = Date.UTC(2027, 0, 1) + Math.floor(session / 2) * 86_400_000 + call * 2000 + (session % 2) * 500;
    const id = `toolu_${session}_${call}`;
    const line = (at: number, role: string, block: object): string =>
      JSON.stringify({
        type: role,
        message: { role, content: [block] },
        timestamp: new Date(at),
        cwd,
        sessionId: `${session}`,
      });
    return [
      line(start, 'assistant', { type: 'text', text: OUTPUT_LINE.repeat(4) }),
      line(start, 'assistant', { type: 'tool_use', id, name: 'Bash', input: { command: 'cat src/total.ts' } }),
      line(start + 1000, 'user', { type: 'tool_result', tool_use_id: id, content: OUTPUT_LINE.repeat(call % 100) }),
    ].join('\n');
  });
  return lines.join('\n').slice(0, -20);
}

export async function run(report: Report): Promise<void> {
  const [{ checkout }, person, logs] = [await createRemote(), await createPerson(), await temporaryFolder()];
  const parts = Array.from({ length: PARTS }, (_, index) => path.join(logs, `${index}`));
  const logsPerPart = 2 * Math.ceil(PART_BYTES / logOf(0, checkout).length / 2);
  for (const [index, part] of parts.entries()) {
    await mkdir(part);
    for (let session = index * logsPerPart; session < (index + 1) * logsPerPart; session++)
      await writeFile(path.join(part, `${session}.jsonl`), logOf(session, checkout));
  }
  await settleDisk();

  const timeOf = async (count: number): Promise<number> => {
    const read = async (): Promise<void> => {
      const { days } = await person.guard<GuardReport>(checkout, 'report', ...parts.slice(0, count));
      const pairs = days.reduce((sum, day) => sum + day.pairs, 0);
      if (pairs !== (count * logsPerPart) / 2) throw new Error(`The report counted ${pairs} pairs.`);
    };
    return median(await repeat(ROUNDS, () => millisecondsOf(read)));
  };
  // Without the program's start, which would flatter the larger sizes.
  const start = await timeOf(0);
  const first = (await timeOf(1)) - start;
  for (const count of [PARTS / 2, PARTS]) {
    report.figure({
      name: `Report on ${(count * PART_BYTES) / 1e6} MB of logs`,
      unit: 'ms',
      value: (await timeOf(count)) - start,
      baseline: { name: `${count} times that on ${PART_BYTES / 1e6} MB`, value: count * first },
      atMost: 1.2,
    });
  }
}
