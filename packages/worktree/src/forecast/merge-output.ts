export interface MergedFile {
  path: string;
  /** Git's word for the conflict. */
  kind: string;
  /** With the other names that the conflict involves, as after a rename. */
  names: string[];
}

export interface Merge {
  /** With conflict markers in its files, if there are any. */
  tree: string;
  files: MergedFile[];
}

/** Parses the fields of `git merge-tree --stdin --name-only`. */
export function parseMerges(fields: readonly string[]): Merge[] {
  const merges: Merge[] = [];
  for (let at = 0; at < fields.length; at++) {
    const isClean = fields[at++] === '1';
    const merge: Merge = { tree: fields[at++] ?? '', files: [] };
    merges.push(merge);
    if (isClean) continue;
    // The names that come first include made-up ones, and the messages have all that is needed.
    while (fields[at++]);
    const byPath = new Map<string, MergedFile>();
    while (fields[at]) {
      const names = fields.slice(at + 1, (at += 1 + Number(fields[at])));
      const [type = '', message = ''] = fields.slice(at, (at += 2));
      const kind = /^CONFLICT ?\(([^)]+)\)/.exec(type === 'CONFLICT (contents)' ? message : type)?.[1];
      // A file that a folder has pushed aside is named `path~commit`.
      const path = names[0]?.replace(/~[0-9a-f]{40,64}$/, '');
      if (kind && path && !byPath.has(path)) byPath.set(path, { path, kind, names: [path, ...names.slice(1)] });
    }
    merge.files = [...byPath.values()];
  }
  return merges;
}

export interface LineRange {
  from: number;
  to: number;
}

export interface Sides<Value> {
  ours: Value;
  theirs: Value;
}

/** The index nearest to `guess` at which `lines` holds `wanted`. */
function findNear(lines: readonly string[], wanted: readonly string[], guess: number): number | undefined {
  const isAt = (start: number): boolean =>
    start >= 0 && start + wanted.length <= lines.length && wanted.every((line, index) => lines[start + index] === line);
  for (let distance = 0; distance <= Math.max(guess, lines.length); distance++) {
    const found = [guess - distance, guess + distance].find(isAt);
    if (found !== undefined) return found;
  }
  return undefined;
}

/**
 * Where the first `most` conflicts of a merged file lie in each side's own version of it. The markers alone would not
 * tell, since the merged file also has the other side's clean changes. A side that deleted the lines gets the line before.
 */
export function locateConflicts(
  merged: string,
  labels: Sides<string>,
  versions: Sides<string>,
  most: number,
): Sides<LineRange[]> {
  const split = (text: string): string[] => text.split(/\r?\n/);
  const lines = split(merged);
  const own = { ours: split(versions.ours), theirs: split(versions.theirs) };
  const ranges: Sides<LineRange[]> = { ours: [], theirs: [] };
  /** How far each side's lines lag behind the merged file's. */
  const lag = { ours: 0, theirs: 0 };
  const findMarker = (marker: string, from: number): number =>
    lines.findIndex((line, index) => index >= from && line.startsWith(marker));

  for (let [count, end] = [0, -1]; count < most; count++) {
    const start = findMarker(`<<<<<<< ${labels.ours}`, end + 1);
    end = findMarker(`>>>>>>> ${labels.theirs}`, start);
    if (start < 0 || end < 0) break;
    const [before, inside] = [lines.slice(Math.max(start - 1, 0), start), lines.slice(start + 1, end)];
    const place = (side: keyof typeof own, text: string[]) => {
      const guess = start - lag[side];
      const withContext = findNear(own[side], [...before, ...text], guess - before.length);
      const at = withContext === undefined ? findNear(own[side], text, guess) : withContext + before.length;
      return at === undefined ? [] : [{ side, at, length: text.length }];
    };
    // A heading's underline looks like the marker between the sides.
    const dividers = inside.flatMap((line, index) => (line === '=======' ? [index] : []));
    const found = dividers
      .map((index) => [...place('ours', inside.slice(0, index)), ...place('theirs', inside.slice(index + 1))])
      .find((places) => places.length === 2);
    for (const { side, at, length } of found ?? []) {
      ranges[side].push({ from: Math.max(length === 0 ? at : at + 1, 1), to: Math.max(at + length, 1) });
      lag[side] = end + 1 - (at + length);
    }
  }
  return ranges;
}
