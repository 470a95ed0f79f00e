import { useState } from 'react';

/** Text that outlives its form, so that closing a dialog, leaving a page or reloading loses nothing. */
export function useDraft(name: string): [string, (text: string) => void] {
  const key = `slipway.draft.${name}`;
  const [text, setText] = useState(() => sessionStorage.getItem(key) ?? '');
  const save = (next: string): void => {
    setText(next);
    try {
      sessionStorage.setItem(key, next);
    } catch {
      // Over the browser's quota. The form still has the text; an older copy must not come back in its place.
      sessionStorage.removeItem(key);
    }
  };
  return [text, save];
}
