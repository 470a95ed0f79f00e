import { clsx } from 'clsx';
import type { ReactNode } from 'react';

export const toneText = {
  muted: 'text-muted',
  accent: 'text-accent',
  good: 'text-good',
  warn: 'text-warn',
  bad: 'text-bad',
  merged: 'text-merged',
};
export type Tone = keyof typeof toneText;

export function Badge({ tone = 'muted', children }: { tone?: Tone; children: ReactNode }) {
  return (
    <span
      className={clsx(
        'inline-flex h-5 shrink-0 items-center gap-1 rounded-full bg-current/9 px-2 text-xs font-medium whitespace-nowrap',
        toneText[tone],
      )}
    >
      {children}
    </span>
  );
}
