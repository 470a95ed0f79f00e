import type { Run } from '@slipway/contract/api/tickets';
import { useEffect, useState } from 'react';
import { Elapsed } from '../../components/time.tsx';
import { phaseLabels } from '../../lib/format.ts';
import { onLiveUpdate } from '../../lib/live.ts';

/** The phase and age of a live run, then what it did last. */
export function Activity({ ticketKey, run }: { ticketKey: string; run: Run }) {
  const [heard, setHeard] = useState<string>();
  useEffect(
    () =>
      onLiveUpdate((update) => {
        if (update.type === 'activity' && update.key === ticketKey) setHeard(update.text);
        if (update.type === 'ready') setHeard(undefined);
      }),
    [ticketKey],
  );
  return (
    <>
      <span className="shrink-0 text-accent">
        {run.phase ? phaseLabels[run.phase] : 'Starting'} · <Elapsed since={run.startedAt ?? run.createdAt} />
      </span>
      <span className="min-h-4 min-w-0 truncate">{heard ?? run.activity}</span>
    </>
  );
}
