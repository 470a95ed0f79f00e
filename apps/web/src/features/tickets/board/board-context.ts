import { createContext } from 'react';
import type { Filter } from '../api/list-tickets.ts';

/** What a board's cards share. It changes only with the filter, so that a selection draws few cards again. */
export interface BoardSettings {
  filter: Filter;
  isList: boolean;
  /** Undefined for a viewer. */
  controls?: {
    toggle: (key: string) => void;
    /** With undefined when the drag has ended. */
    drag: (key: string | undefined) => void;
  };
}

export const BoardContext = createContext<BoardSettings>({ filter: {}, isList: false });
