import { deflateRawSync } from 'node:zlib';
import { waitFor } from '@slipway/system/processes';
import type { ActiveWorktree } from '../active-worktree.ts';

/** As far as zlib looks back. */
const SAMPLE_BYTES = 32 * 1024;
const SAMPLES_PER_LIMIT = 512;
/** How many standard errors are taken off an estimate. */
const CAUTION = 4;
/** Its multiples spread evenly, and fall in step with no size of file. */
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

const LIST_OBJECTS = `git rev-list --objects --no-object-names --stdin |
  git cat-file --buffer --batch-check='%(objectname) %(objecttype) %(objectsize) %(objectsize:disk) %(deltabase)'`;

/** How much of a stretch is left when it is compressed, going by one place in it. */
function sampleRatio(stretch: Buffer, number: number): number {
  const start = Math.floor(((number * GOLDEN_RATIO) % 1) * stretch.length);
  const place = Buffer.concat([stretch.subarray(start), stretch], 2 * SAMPLE_BYTES);
  const { length } = deflateRawSync(place.subarray(SAMPLE_BYTES), { dictionary: place.subarray(0, SAMPLE_BYTES) });
  // Git's zlib may do a little better than Node's, but not on what cannot be compressed.
  return Math.min(length / SAMPLE_BYTES, 1) ** 1.1;
}

/** A low estimate of a stream's compressed size, from samples. It stops reading once that is past the limit. */
export async function compressedAtLeast(stream: AsyncIterable<Buffer>, limit: number): Promise<number> {
  const stretchBytes = Math.max(Math.ceil(limit / SAMPLES_PER_LIMIT), 2 * SAMPLE_BYTES);
  const stretch = Buffer.alloc(stretchBytes);
  let [filled, samples, sum, squares, estimate] = [0, 0, 0, 0, 0];
  for await (let chunk of stream) {
    while (chunk.length > 0) {
      const copied = chunk.copy(stretch, filled);
      [chunk, filled] = [chunk.subarray(copied), (filled + copied) % stretchBytes];
      if (filled > 0) break;
      const ratio = sampleRatio(stretch, samples);
      [samples, sum, squares] = [samples + 1, sum + ratio, squares + ratio ** 2];
      // Even samples that all agree may have missed something.
      const error = Math.sqrt(Math.max(squares - sum ** 2 / samples, 1));
      estimate = Math.max(sum - CAUTION * error, 0) * stretchBytes;
      if (estimate > limit) return estimate;
    }
  }
  return estimate;
}

export interface Weighing {
  /** As `git rev-list` takes them. */
  revisions: readonly string[];
  /** Whether a file of this size is sure to be in the pack, with no search for a delta. */
  isPackedWhole: (bytes: number) => boolean;
  /** Files that take no more than this on disk are not read, and weigh nothing. */
  negligible: number;
  limit: number;
  signal: AbortSignal;
}

/**
 * A low estimate of the size of a pack, many times sooner than git could make it. Sizes on disk would not do, since git
 * compresses loose objects anew. It rests on the sandbox's word, so it only saves time: the bytes that come out decide.
 */
export async function weighPack(active: ActiveWorktree, weighing: Weighing): Promise<number> {
  const { revisions, isPackedWhole, negligible, limit, signal } = weighing;
  const { stdout } = await active.attempt(LIST_OBJECTS, [], { input: `${revisions.join('\n')}\n`, signal });
  const blobs = [...stdout.toString().matchAll(/^(\w+) blob (\d+) (\d+) 0+$/gm)].filter(([, , bytes]) =>
    isPackedWhole(Number(bytes)),
  );
  const onDisk = blobs.reduce((sum, [, , , bytes]) => sum + Number(bytes), 0);
  if (onDisk <= negligible) return 0;

  const { gitTimeoutMs } = active.surroundings;
  const reader = active.startScript('exec git cat-file --buffer --batch=');
  const timer = setTimeout(() => reader.kill(), gitTimeoutMs);
  reader.stdin.end(blobs.map(([, id]) => `${id}\n`).join(''));
  reader.stderr.resume();
  const estimate = compressedAtLeast(reader.stdout, limit).finally(() => reader.kill());
  const [bytes] = await Promise.all([estimate, waitFor(reader, signal)]).finally(() => clearTimeout(timer));
  return Math.min(bytes, onDisk);
}
