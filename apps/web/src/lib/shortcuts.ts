import { useEffectEvent, useLayoutEffect } from 'react';
import { tinykeys } from 'tinykeys';

const SEQUENCE_MS = 1000;
const TAKES_TEXT = 'input:not([type=checkbox]), textarea, select';

const isTyping = ({ target }: KeyboardEvent): boolean => target instanceof Element && target.matches(TAKES_TEXT);

/** The key after `g` ends a sequence, and must not also count on its own. */
const sequenceEnds = new WeakSet<KeyboardEvent>();
let sequenceStart = -Infinity;
addEventListener(
  'keydown',
  (event) => {
    if (event.timeStamp - sequenceStart < SEQUENCE_MS) sequenceEnds.add(event);
    sequenceStart = event.key === 'g' && !isTyping(event) ? event.timeStamp : -Infinity;
  },
  { capture: true },
);

/** Binds keys, written as tinykeys writes them (`c`, `g b`, `$mod+k`). Plain keys rest while a person types. */
export function useShortcuts(shortcuts: Record<string, () => void>): void {
  const run = useEffectEvent((keys: string, event: KeyboardEvent) => {
    if (document.querySelector('dialog[open], :popover-open')) return;
    if (!keys.startsWith('$mod') && (isTyping(event) || (sequenceEnds.has(event) && !keys.includes(' ')))) return;
    event.preventDefault();
    shortcuts[keys]?.();
  });
  const bound = Object.keys(shortcuts).join('\n');
  // A key works from the first frame that shows its page.
  useLayoutEffect(() => {
    if (!bound) return undefined;
    const bindings = bound.split('\n').map((keys) => [keys, (event: KeyboardEvent) => run(keys, event)] as const);
    return tinykeys(window, Object.fromEntries(bindings));
  }, [bound]);
}

/** Some keyboards need Shift for a slash. */
export const useSearchKey = (focus: () => void): void => useShortcuts({ '/': focus, 'Shift+/': focus });

export const MODIFIER_KEY = /Mac|iPhone|iPad/.test(navigator.userAgent) ? '⌘' : 'Ctrl';
