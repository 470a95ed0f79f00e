import type { TranscriptEntry } from '@slipway/contract/api/tickets';
import { clsx } from 'clsx';
import { Bot, Info, UserRound, type LucideIcon } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { Callout, Message } from '../../components/callout.tsx';
import { Markdown } from '../../components/markdown.tsx';
import { TerminalText } from '../../components/terminal-text.tsx';
import { phaseLabels } from '../../lib/format.ts';
import { ToolRow } from './tool-row.tsx';

const clock = new Intl.DateTimeFormat(undefined, { timeStyle: 'medium', hourCycle: 'h23' });

function Gutter({ icon: Icon, label, children }: { icon?: LucideIcon; label?: string; children: ReactNode }) {
  return (
    <div className="relative pl-7">
      {Icon && <Icon role="img" aria-label={label} className="absolute top-2.5 left-0.5 size-4 text-muted" />}
      {children}
    </div>
  );
}

export function Speech({ role, text }: { role: 'agent' | 'person'; text: string }) {
  return (
    <Gutter icon={role === 'agent' ? Bot : UserRound} label={role === 'agent' ? 'Agent' : 'Person'}>
      <div className={role === 'person' ? 'py-1' : 'py-2'}>
        <div className={clsx('max-w-3xl', role === 'person' && 'w-fit rounded-lg bg-accent/8 px-3 py-1.5')}>
          <Markdown text={text} />
        </div>
      </div>
    </Gutter>
  );
}

interface EntryRowProps {
  entry: TranscriptEntry;
  /** A tool call's result, or a result's call. */
  partner: TranscriptEntry | undefined;
  isOpen: boolean;
  onToggle: (position: number) => void;
}

export const EntryRow = memo(function EntryRow({ entry, partner, isOpen, onToggle }: EntryRowProps) {
  const { event, at, position } = entry;
  const fold = { isOpen, onToggle: () => onToggle(position) };
  switch (event.type) {
    case 'phase':
      return (
        <div className="flex items-center gap-3 py-1.5 text-xs text-muted">
          <span className="ml-1.75 size-1.5 rounded-full bg-line-strong" />
          <h2 className="ml-0.75 font-medium">{phaseLabels[event.phase]}</h2>
          <span className="flex-1 border-t" />
          <time className="tabular-nums" title={new Date(at).toLocaleString()}>
            {clock.format(at)}
          </time>
        </div>
      );
    case 'output':
      return (
        <div
          data-source={event.source}
          className={clsx('terminal min-h-5 pl-7', event.source !== 'agent' && 'text-muted')}
        >
          <TerminalText text={event.text} />
        </div>
      );
    case 'message':
      return <Speech role={event.role} text={event.text} />;
    case 'tool-call':
      return (
        <Gutter>
          <ToolRow call={event} result={partner?.event.type === 'tool-result' ? partner.event : undefined} {...fold} />
        </Gutter>
      );
    case 'tool-result':
      return partner ? null : (
        <Gutter>
          <ToolRow result={event} {...fold} />
        </Gutter>
      );
    case 'notice':
      return event.level === 'info' ? (
        <p className="flex gap-2.75 py-0.5 pl-0.75 whitespace-pre-wrap text-muted">
          <Info className="mt-0.5" />
          <span className="min-w-0">
            <Message text={event.nextStep ? `${event.text} ${event.nextStep}` : event.text} />
          </span>
        </p>
      ) : (
        <div className="py-1 pl-7">
          <Callout tone={event.level === 'error' ? 'bad' : 'warn'} message={event.text} nextStep={event.nextStep} />
        </div>
      );
    default:
      return event satisfies never;
  }
});
