import type { ChangedFile, Diff } from '@slipway/contract/work';
import { parsePatch, type StructuredPatch } from 'diff';

/** Lines that are highlighted together. */
export interface Block {
  path: string;
  lines: string[];
}

export interface LineRow {
  kind: 'line';
  sign: string;
  oldNumber?: number;
  newNumber?: number;
  block: Block;
  indexInBlock: number;
}

export type DiffRow = { kind: 'file'; file: ChangedFile } | { kind: 'note'; text: string } | LineRow;

export const codeOf = ({ block, indexInBlock }: LineRow): string => block.lines[indexInBlock] ?? '';

const BLOCK_LINES = 200;

/** Direction controls can make code read differently from how it runs, so a reviewer sees them spelled out. */
const visible = (line: string): string =>
  line
    .replace(/\r$/, '')
    .replace(
      /\p{Bidi_Control}/gu,
      (control) => `<U+${control.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}>`,
    );

function pathOf({ oldFileName, newFileName, isDelete }: StructuredPatch): string {
  return ((isDelete ? oldFileName : newFileName) ?? '').replace(/^[ab]\//, '');
}

function notesOf({ isRename, isBinary, isCreate, isDelete, oldFileName, oldMode, newMode }: StructuredPatch): string[] {
  return [
    isRename && `Renamed from ${oldFileName?.replace(/^a\//, '')}`,
    isCreate && (newMode === '120000' ? 'New symbolic link' : `New ${newMode === '100755' ? 'executable ' : ''}file`),
    isDelete && 'Deleted',
    oldMode && newMode && oldMode !== newMode && `Mode changed from ${oldMode} to ${newMode}`,
    isBinary && 'Binary file',
  ].filter((note) => typeof note === 'string');
}

function* rowsOfPatch(patch: StructuredPatch, path: string): Generator<DiffRow> {
  const notes = notesOf(patch);
  if (notes.length > 0) yield { kind: 'note', text: notes.join(' · ') };
  for (const { oldStart, oldLines, newStart, newLines, lines } of patch.hunks) {
    if (!patch.isCreate && !patch.isDelete) {
      yield { kind: 'note', text: `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@` };
    }
    let [oldNumber, newNumber] = [oldStart, newStart];
    let block: Block = { path, lines: [] };
    for (const line of lines) {
      const sign = line.charAt(0);
      if (sign === '\\') {
        yield { kind: 'note', text: line.slice(2) };
        continue;
      }
      if (block.lines.length === BLOCK_LINES) block = { path, lines: [] };
      yield {
        kind: 'line',
        sign,
        oldNumber: sign === '+' ? undefined : oldNumber++,
        newNumber: sign === '-' ? undefined : newNumber++,
        block,
        indexInBlock: block.lines.push(visible(line.slice(1))) - 1,
      };
    }
  }
}

/** One flat list for all files, so that one virtual list can show it. `starts` has the row of each file's heading. */
export function toRows({ files, patch }: Pick<Diff, 'files' | 'patch'>): { rows: DiffRow[]; starts: number[] } {
  // Git writes a change of type, as from a file to a link, as two patches of one path.
  const patches = new Map<string, StructuredPatch[]>();
  for (const parsed of parsePatch(patch)) patches.set(pathOf(parsed), [...(patches.get(pathOf(parsed)) ?? []), parsed]);

  const rows: DiffRow[] = [];
  const starts = files.map((file) => {
    const start = rows.push({ kind: 'file', file }) - 1;
    const own = patches.get(file.path);
    if (!own) rows.push({ kind: 'note', text: 'Not shown here. Check the ticket out to read this file.' });
    for (const parsed of own ?? []) for (const row of rowsOfPatch(parsed, file.path)) rows.push(row);
    return start;
  });
  return { rows, starts };
}
