import { useEffect, useEffectEvent } from 'react';
import { tinykeys } from 'tinykeys';

/** Binds keys, written as tinykeys writes them (`c`, `g b`, `$mod+k`). Plain keys rest while a person types. */
export function useShortcuts(shortcuts: Record<string, () => void>): void {
  const run = useEffectEvent((keys: string, event: KeyboardEvent) => {
    const isTyping = event.target instanceof Element && event.target.matches('input, textarea, select');
    if (document.querySelector('dialog[open]') || (isTyping && !keys.startsWith('$mod'))) return;
    event.preventDefault();
    shortcuts[keys]?.();
  });
  const bound = Object.keys(shortcuts).join('\n');
  useEffect(() => {
    const bindings = bound.split('\n').map((keys) => [keys, (event: KeyboardEvent) => run(keys, event)] as const);
    return tinykeys(window, Object.fromEntries(bindings));
  }, [bound]);
}

export const MODIFIER_KEY = /Mac|iPhone|iPad/.test(navigator.userAgent) ? '⌘' : 'Ctrl';
