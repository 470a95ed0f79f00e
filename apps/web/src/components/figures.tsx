import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { toneText, type Tone } from './badge.tsx';

export interface Figure {
  name: string;
  value: ReactNode;
  note?: ReactNode;
  tone?: Tone;
}

/** The few numbers that head a page. */
export function Figures({ figures }: { figures: Figure[] }) {
  return (
    <dl className="grid grid-cols-2 gap-px overflow-hidden rounded-lg border bg-line md:grid-cols-4">
      {figures.map(({ name, value, note, tone }) => (
        <div key={name} className="bg-surface px-4 py-3">
          <dt className="text-xs font-medium text-muted">{name}</dt>
          <dd>
            <span className={clsx('block text-xl font-semibold tracking-tight tabular-nums', tone && toneText[tone])}>
              {value}
            </span>
            <span className="block text-xs text-muted">{note}</span>
          </dd>
        </div>
      ))}
    </dl>
  );
}
