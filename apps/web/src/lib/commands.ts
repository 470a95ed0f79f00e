import { useLayoutEffect } from 'react';
import { useShortcuts } from './shortcuts.ts';

export interface Command {
  label: string;
  keys?: string;
  /** It is there on every page. */
  isGeneral?: boolean;
  run: () => void;
}

const sources = new Set<Command[]>();

/** While the component is on screen, binds the commands' keys and offers them in the palette. */
export function useCommands(commands: Command[]): void {
  useShortcuts(Object.fromEntries(commands.flatMap(({ keys, run }) => (keys ? [[keys, run]] : []))));
  useLayoutEffect(() => {
    sources.add(commands);
    return () => void sources.delete(commands);
  }, [commands]);
}

/** Those of the page come before those of the shell. */
export const presentCommands = (): Command[] =>
  [...sources].flat().toSorted((a, b) => Number(a.isGeneral ?? false) - Number(b.isGeneral ?? false));

export const spellKeys = (keys: string): string => keys.toUpperCase().replace(' ', ' then ').replace('SHIFT+', '');
