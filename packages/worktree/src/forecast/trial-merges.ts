import { limits } from '@slipway/contract/limits';
import type { Clone } from '../clone/clone.ts';
import { ObjectReader } from '../clone/object-reader.ts';
import type { Git } from '../git.ts';
import {
  locateConflicts,
  parseMerges,
  type LineRange,
  type Merge,
  type MergedFile,
  type Sides,
} from './merge-output.ts';

/** One git does this many, so that neither its memory nor its scratch folder grows without end. */
export const MERGES_PER_PROCESS = 500;
const MERGES_READ_AT_ONCE = 8;
const RANGES_PER_FILE = 10;

export interface Trial {
  files: (MergedFile & { lines: Sides<LineRange[]> })[];
  /** If it was asked for: what merging `ours` would change in `theirs`. */
  changed: string[];
}

/** Merges pairs of commits. What that writes is thrown away, and no worktree is touched. */
export async function trialMerges(
  clone: Clone,
  pairs: readonly Sides<string>[],
  { listChanges }: { listChanges: boolean },
): Promise<Trial[]> {
  const trials: Trial[] = [];
  for (let at = 0; at < pairs.length; at += MERGES_PER_PROCESS) {
    const batch = pairs.slice(at, at + MERGES_PER_PROCESS);
    await clone.withQuarantine(async (git) => {
      const input = batch.map(({ ours, theirs }) => `${ours} ${theirs}\n`).join('');
      const args = ['merge-tree', '--stdin', '--name-only', '--allow-unrelated-histories'];
      const outputs = parseMerges(await git.fields(args, { input, config: ['core.looseCompression=0'] }));
      const merges = batch.map((pair, index) => ({ ...pair, tree: '', files: [], ...outputs[index] }));
      const objects = new ObjectReader(git);
      try {
        const changes = listChanges ? await changesOf(clone, git, merges) : [];
        for (let first = 0; first < merges.length; first += MERGES_READ_AT_ONCE) {
          const reads = merges.slice(first, first + MERGES_READ_AT_ONCE).map((merge) => withLines(objects, merge));
          for (const [index, files] of (await Promise.all(reads)).entries()) {
            trials.push({ files, changed: changes[first + index] ?? [] });
          }
        }
      } finally {
        objects.close();
      }
    });
  }
  return trials;
}

type PairMerge = Merge & Sides<string>;

async function changesOf({ objects }: Clone, git: Git, merges: readonly PairMerge[]): Promise<string[][]> {
  const tips = [...new Set(merges.map(({ theirs }) => theirs))];
  const trees = await Promise.all(tips.map((tip) => objects.read(`${tip}^{tree}`)));
  const headings = merges.map(({ theirs, tree }) => `${trees[tips.indexOf(theirs)]?.id} ${tree}\n`);
  const args = ['diff-tree', '--stdin', '-r', '-z', '--name-only', '--no-renames'];
  // Git repeats each line of the input, and then lists that pair's paths.
  const output = `${await git.text(args, { input: headings.join('') })}\n`;
  let at = 0;
  return headings.map((heading, index) => {
    const [start, next] = [at + heading.length, headings[index + 1]];
    at = next === undefined ? output.length : output.indexOf(next, start);
    const listed = output.slice(start, at).split('\0').slice(0, -1);
    return [...new Set([...listed, ...(merges[index]?.files ?? []).map(({ path }) => path)])];
  });
}

function withLines(objects: ObjectReader, merge: PairMerge): Promise<Trial['files']> {
  return Promise.all(
    merge.files.map(async (file, index) => {
      // The reader takes a name on each line.
      const hasLines = (file.kind === 'content' || file.kind === 'add/add') && !/[\r\n]/.test(file.path);
      if (!hasLines || index >= limits.filesPerConflict) return { ...file, lines: { ours: [], theirs: [] } };
      const [merged = '', ours = '', theirs = ''] = await Promise.all(
        [merge.tree, merge.ours, merge.theirs].map((id) => objects.text(`${id}:${file.path}`)),
      );
      return { ...file, lines: locateConflicts(merged, merge, { ours, theirs }, RANGES_PER_FILE) };
    }),
  );
}
