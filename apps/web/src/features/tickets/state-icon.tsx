import type { TicketState } from '@slipway/contract/api/tickets';
import { clsx } from 'clsx';
import {
  Circle,
  CircleAlert,
  CircleCheck,
  CircleDashed,
  CircleDot,
  CircleMinus,
  CircleSlash,
  CircleX,
  LoaderCircle,
  type LucideIcon,
} from 'lucide-react';
import { Badge, toneText, type Tone } from '../../components/badge.tsx';
import { stateLabels } from './states.ts';

const looks: Record<TicketState, [LucideIcon, Tone]> = {
  backlog: [CircleDashed, 'muted'],
  queued: [Circle, 'muted'],
  running: [LoaderCircle, 'accent'],
  needs_input: [CircleAlert, 'warn'],
  in_review: [CircleDot, 'good'],
  failed: [CircleX, 'bad'],
  merged: [CircleCheck, 'merged'],
  declined: [CircleSlash, 'muted'],
  cancelled: [CircleMinus, 'muted'],
};

export function StateIcon({ state, live }: { state: TicketState; live?: boolean }) {
  const [Icon, tone] = looks[state];
  return <Icon className={clsx(toneText[tone], live && state === 'running' && 'motion-safe:animate-spin')} />;
}

export function StateBadge({ state }: { state: TicketState }) {
  return (
    <Badge tone={looks[state][1]}>
      <StateIcon state={state} live />
      {stateLabels[state]}
    </Badge>
  );
}
