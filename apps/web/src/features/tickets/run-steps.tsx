import type { Run } from '@slipway/contract/api/tickets';
import type { Step } from '@slipway/contract/steps';
import { clsx } from 'clsx';
import { Check, LoaderCircle, X } from 'lucide-react';
import { Elapsed } from '../../components/time.tsx';
import { formatDuration } from '../../lib/format.ts';
import { agentLabel } from './states.ts';

function StepIcon({ step: { failed, endedAt } }: { step: Step }) {
  if (failed) return <X role="img" aria-label="Failed:" className="text-bad" />;
  if (endedAt) return <Check role="img" aria-label="Done:" className="text-good" />;
  return <LoaderCircle role="img" aria-label="Running:" className="text-accent motion-safe:animate-spin" />;
}

export function RunSteps({ run: { steps } }: { run: Run }) {
  if (steps.length === 0) return null;
  return (
    <ol aria-label="Steps" tabIndex={0} className="flex gap-1.5 overflow-x-auto text-xs sm:flex-wrap">
      {steps.map((step, index) => {
        const { name, startedAt, endedAt, agent, model, failed } = step;
        return (
          <li
            key={index}
            title={[agent && agentLabel(agent), model].filter(Boolean).join(', ') || undefined}
            className={clsx(
              'flex h-6.5 shrink-0 items-center gap-1.5 rounded-md border px-2 whitespace-nowrap',
              failed ? 'border-bad/30 bg-bad/6' : !endedAt && 'border-accent/40 bg-accent/6',
            )}
          >
            <StepIcon step={step} />
            <span className="font-medium capitalize">{name}</span>
            <span className="text-muted tabular-nums">
              {endedAt ? formatDuration(Date.parse(endedAt) - Date.parse(startedAt)) : <Elapsed since={startedAt} />}
            </span>
          </li>
        );
      })}
    </ol>
  );
}
