import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { Badge, type Tone } from '../../components/badge.tsx';
import { Age } from '../../components/time.tsx';
import { needsYou } from '../tickets/states.ts';

interface InboxCardProps {
  ticketKey: string;
  title: string;
  kind: string;
  tone: Tone;
  place: string;
  at: string;
  children: ReactNode;
}

export function InboxCard({ ticketKey: key, title, kind, tone, place, at, children }: InboxCardProps) {
  return (
    <li
      aria-label={key}
      className="card space-y-2.5 p-3 -outline-offset-1 outline-accent has-[[data-card]:focus-visible]:outline-2 sm:p-4"
    >
      <div className="space-y-1">
        <p className="flex items-center gap-2 text-xs text-muted">
          <Badge tone={tone}>{kind}</Badge>
          <span className="min-w-0 flex-1 truncate">
            {key} · {place}
          </span>
          <Age at={at} />
        </p>
        <h2 dir="auto" className="line-clamp-2 text-[15px] font-semibold">
          <Link
            to="/tickets/$key"
            params={{ key }}
            search={{ column: needsYou.id }}
            data-card={key}
            className="scroll-mt-16 scroll-mb-64 outline-none hover:underline"
          >
            {title}
          </Link>
        </h2>
      </div>
      {children}
    </li>
  );
}
