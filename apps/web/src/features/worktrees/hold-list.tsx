import type { Hold } from '@slipway/contract/retention';
import { Badge } from '../../components/badge.tsx';
import { Moment } from '../../components/moment.tsx';
import { holdLabels, isRoutine, isWork } from './holds.ts';

export function HoldBadges({ holds }: { holds: readonly Hold[] }) {
  return [...new Map(holds.map((hold) => [hold.kind, hold])).values()].map((hold) => (
    <Badge key={hold.kind} tone={isWork(hold) ? 'warn' : isRoutine(hold) ? 'muted' : 'accent'}>
      {holdLabels[hold.kind]}
    </Badge>
  ));
}

export function HoldList({ holds }: { holds: readonly Hold[] }) {
  return (
    <ul className="space-y-1">
      {holds.map((hold, index) => (
        <li key={index} className="flex flex-wrap items-start gap-x-2">
          <HoldBadges holds={[hold]} />
          <span className="min-w-0 flex-1 basis-48">{hold.detail}</span>
        </li>
      ))}
    </ul>
  );
}

/** For a worktree with no hold. */
export function Due({ dueAt, asOf = Date.now() }: { dueAt: string | null; asOf?: number }) {
  if (!dueAt) return <span className="text-muted">Waits for its retention to pass</span>;
  if (Date.parse(dueAt) <= asOf) return <span className="text-muted">Due at the next sweep</span>;
  return (
    <span className="text-muted">
      Retention runs until <Moment at={dueAt} />
    </span>
  );
}
