import { useMemo } from 'react';
import { useDraft } from '../../lib/draft.ts';
import type { LineRow } from './diff-rows.ts';

export interface Place {
  path: string;
  side: 'new' | 'old';
  line: number;
}

export interface DraftComment extends Place {
  text: string;
  /** The line as it read. A later push may have moved it. */
  code: string;
}

export const placeOf = ({ block, oldNumber = 0, newNumber }: LineRow): Place =>
  newNumber === undefined
    ? { path: block.path, side: 'old', line: oldNumber }
    : { path: block.path, side: 'new', line: newNumber };

export const idOf = ({ path, side, line }: { path: string | null; side: string; line: number | null }): string =>
  `${side} ${line} ${path}`;

export type Drafts = ReturnType<typeof useDraftComments>;

/** A review that is being written, with at most one comment on a line. It outlives scrolling and reloading. */
export function useDraftComments(ticketKey: string) {
  const [stored, store] = useDraft(`comments.${ticketKey}`);
  const all = useMemo(() => (stored ? (JSON.parse(stored) as DraftComment[]) : []), [stored]);
  const find = (place: Place): DraftComment | undefined => all.find((draft) => idOf(draft) === idOf(place));
  return {
    written: all.filter(({ text }) => text.trim()),
    find,
    save(draft: DraftComment): void {
      const before = find(draft);
      store(JSON.stringify(before ? all.map((one) => (one === before ? draft : one)) : [...all, draft]));
    },
    remove: (place: Place): void => store(JSON.stringify(all.filter((draft) => draft !== find(place)))),
    clear: (): void => store(''),
  };
}
