import { createReadStream } from 'node:fs';
import { pipeline as pipe, type Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { messageOf, SlipwayError } from '@slipway/contract/errors';
import { dump, type DumpHeader, type DumpRecord } from '@slipway/store/dump';
import type { Store } from '@slipway/store/services';
import { z } from 'zod';

/** Of the file itself. The header's migrations give that of the rows. */
const FORMAT = 1;

const newerSchema = z.object({ format: z.number().gt(FORMAT) });
const headerSchema = z.object({
  header: z.object({
    migrations: z.array(z.object({ name: z.string(), checksum: z.string() })),
    keyFingerprint: z.string().nullable(),
  }),
});

/** A backup is a dump as lines of JSON, in gzip, whose checksum covers all of it. It never holds the key. */
export async function writeBackup(pool: Store['pool'], destination: Writable): Promise<void> {
  const marked = (record: DumpRecord) =>
    typeof record !== 'string' && 'header' in record ? { format: FORMAT, ...record } : record;
  async function* lines(): AsyncGenerator<string> {
    for await (const batch of dump(pool)) yield batch.map((record) => `${JSON.stringify(marked(record))}\n`).join('');
  }
  // The embedded database waits for this, so speed counts for more than size.
  await pipeline(lines, createGzip({ level: 1, chunkSize: 256 * 1024 }), destination);
}

async function* readRecords(file: string): AsyncGenerator<DumpRecord> {
  // A failure of either stream reaches the loop.
  const input = pipe(createReadStream(file), createGunzip({ chunkSize: 256 * 1024 }), () => {});
  try {
    // Not readline, which runs ahead of a slow reader and also breaks lines at U+2028.
    let unfinished = '';
    for await (const chunk of input.setEncoding('utf8') as AsyncIterable<string>) {
      const [first, ...others] = chunk.split('\n');
      const lines = [unfinished + first, ...others];
      unfinished = lines.pop() ?? '';
      for (const line of lines) yield JSON.parse(line) as DumpRecord;
    }
  } catch (error) {
    throw unreadable(file, error instanceof SyntaxError ? 'It holds something else' : messageOf(error));
  } finally {
    input.destroy();
  }
}

/** `records` are those after the header. */
export async function openBackup(file: string): Promise<{ header: DumpHeader; records: AsyncGenerator<DumpRecord> }> {
  const records = readRecords(file);
  const first: unknown = (await records.next()).value;
  const [isNewer, { data }] = [newerSchema.safeParse(first).success, headerSchema.safeParse(first)];
  if (data && !isNewer) return { header: data.header, records };
  await records.return(undefined);
  if (!isNewer) throw unreadable(file, 'It holds something else');
  throw new SlipwayError({
    code: 'backup-newer',
    message: `${file} was written by a newer version of Slipway, in a format that this one cannot read.`,
    nextStep: 'Upgrade Slipway, then restore it. Nothing has been changed.',
  });
}

/** Reads all of it. */
export async function verifyBackup(file: string): Promise<DumpHeader & { rows: number }> {
  const { header, records } = await openBackup(file);
  let [rows, expected] = [0, -1];
  for await (const record of records) {
    if (typeof record === 'string') rows++;
    else if ('end' in record) expected = record.end.rows;
  }
  if (rows !== expected) throw unreadable(file, 'Rows are missing from it');
  return { ...header, rows };
}

const unreadable = (file: string, cause: string): SlipwayError =>
  new SlipwayError({
    code: 'backup-unreadable',
    message: `${file} is not a whole Slipway backup: ${cause}.`,
    nextStep: 'Check the path, or use another file that `slipway backup` wrote.',
  });
