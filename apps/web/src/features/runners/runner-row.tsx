import type { Runner } from '@slipway/contract/api/runners';
import type { Storage } from '@slipway/contract/api/worktrees';
import { stopsAllRuns } from '@slipway/contract/diagnoses';
import { formatBytes } from '@slipway/contract/number-text';
import { Link } from '@tanstack/react-router';
import { clsx } from 'clsx';
import { ChevronRight } from 'lucide-react';
import { toneText } from '../../components/badge.tsx';
import { Message } from '../../components/callout.tsx';
import { Age } from '../../components/time.tsx';
import { phaseLabels } from '../../lib/format.ts';
import { usedBytes } from '../../lib/storage.ts';
import { isShortOfDisk } from './disk.tsx';
import { HealthBadge, takesRuns } from './health.tsx';
import { ModeButtons } from './runner-actions.tsx';
import { RunnerDetails } from './runner-details.tsx';
import { sandboxStrength } from './sandbox-strength.ts';
import { UseStrip } from './slot-timeline.tsx';
import { percent } from './starts.tsx';

function Slots({ runner }: { runner: Runner }) {
  const { slots, mode } = runner;
  const free = slots.filter(({ ticket }) => !ticket).length;
  if (mode === 'removed') return null;
  return (
    <ul aria-label="Slots" className="space-y-1">
      {slots.map(
        ({ number, ticket }) =>
          ticket && (
            <li key={number}>
              <Link
                to="/tickets/$key"
                params={{ key: ticket.key }}
                title={`Slot ${number}: ${ticket.title}`}
                className="flex h-7 items-center gap-2 rounded-md bg-accent/8 px-2 hover:bg-accent/15"
              >
                <span className="shrink-0 text-xs text-muted">{ticket.key}</span>
                <span className="min-w-0 flex-1 truncate">{ticket.title}</span>
                <span className="shrink-0 text-xs text-accent">
                  {ticket.phase ? phaseLabels[ticket.phase] : 'Starting'}
                </span>
              </Link>
            </li>
          ),
      )}
      {free > 0 && (
        <li className="flex h-7 items-center rounded-md border border-dashed px-2 text-xs text-muted">
          {takesRuns(runner) ? 'Free' : 'Not on offer'}: {free} of {slots.length}
        </li>
      )}
    </ul>
  );
}

function Summary({ runner, disk }: { runner: Runner; disk?: Storage }) {
  const { owner, online, seenAt, mode, starts } = runner;
  const sandbox = sandboxStrength(runner);
  return (
    <p className="flex flex-wrap gap-x-2.5 text-xs text-muted">
      {owner && <span>{owner}</span>}
      {seenAt && mode !== 'removed' && (
        <span title={sandbox.meaning} className={toneText[sandbox.tone]}>
          {sandbox.label}
        </span>
      )}
      {!online && seenAt && (
        <span>
          Seen <Age at={seenAt} />
        </span>
      )}
      {disk && isShortOfDisk(disk) && <span className="text-warn">Short of disk</span>}
      {Boolean(starts.copyFallbackRate) && (
        <span className="text-warn">Copies {percent(starts.copyFallbackRate)} of layers</span>
      )}
    </p>
  );
}

interface RunnerRowProps {
  runner: Runner;
  disk?: Storage;
  busy?: number[];
  hours: number;
  isOpen: boolean;
  /** Without it, the row is always open. */
  onToggle?: () => void;
}

export function RunnerRow({ runner, disk, busy, hours, isOpen, onToggle }: RunnerRowProps) {
  const { name, slots, diagnoses, online } = runner;
  const stop = online && !isOpen && diagnoses.find(stopsAllRuns);
  return (
    <section aria-label={name}>
      <div className="grid grid-cols-[minmax(0,1fr)_auto] items-start gap-x-4 gap-y-2 px-4 py-3 lg:grid-cols-[17rem_minmax(0,1fr)_10rem_9rem]">
        <div className={clsx(onToggle && 'pl-4')}>
          <div className="flex min-h-7 items-center gap-2">
            <h2 className="min-w-0 font-semibold">
              {onToggle ? (
                <button
                  type="button"
                  aria-expanded={isOpen}
                  title={name}
                  onClick={onToggle}
                  className="-ml-5 flex min-h-7 max-w-[calc(100%+1.25rem)] items-center gap-1.5 hover:text-accent"
                >
                  <ChevronRight className={clsx('text-muted', isOpen && 'rotate-90')} />
                  <span className={isOpen ? 'text-left' : 'truncate'}>{name}</span>
                </button>
              ) : (
                name
              )}
            </h2>
            <HealthBadge runner={runner} />
          </div>
          <Summary runner={runner} disk={disk} />
        </div>
        <div className="space-y-1 max-lg:order-1 max-lg:col-span-2">
          <Slots runner={runner} />
          {stop && (
            <p className="text-xs text-bad">
              <Message text={stop.detail} />
            </p>
          )}
        </div>
        <div className="space-y-1 pt-1 max-lg:hidden">
          <UseStrip busy={busy} slots={slots.length} />
          {disk && (
            <p className="text-xs text-muted tabular-nums">
              {formatBytes(usedBytes(disk.use))} used, {formatBytes(disk.use.free)} free
            </p>
          )}
        </div>
        <ModeButtons runner={runner} />
      </div>
      {isOpen && <RunnerDetails runner={runner} disk={disk} hours={hours} />}
    </section>
  );
}
