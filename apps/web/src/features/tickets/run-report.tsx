import type { CheckResult, StartReport } from '@slipway/contract/work';
import { CircleCheck, CircleX } from 'lucide-react';
import { TerminalText } from '../../components/terminal-text.tsx';
import { Waterfall } from '../../components/waterfall.tsx';
import { formatDuration } from '../../lib/format.ts';
import { sum } from '../../lib/sum.ts';
import { Facts, Section } from './facts.tsx';

const worktreeLabels: Record<StartReport['worktree'], string> = {
  spare: 'Spare hit',
  new: 'Made new',
  reused: 'Reused',
  shared: 'Shared',
};
const layerLabels: Record<StartReport['layer'], string> = { hit: 'Hit', built: 'Built', none: 'None' };

export function FailedOutput({ output }: { output: string }) {
  if (!output) return null;
  return (
    <pre tabIndex={0} className="terminal mt-1 max-h-48 overflow-y-auto rounded-md bg-inset p-2">
      <TerminalText text={output} />
    </pre>
  );
}

export function Checks({ title, checks }: { title: string; checks: CheckResult[] }) {
  return (
    <Section title={title}>
      <ul className="space-y-1.5">
        {checks.map(({ command, passed, ms, output }, index) => (
          <li key={index}>
            <div className="flex gap-2 text-xs leading-5">
              {passed ? (
                <CircleCheck role="img" aria-label="Passed" className="mt-0.75 text-good" />
              ) : (
                <CircleX role="img" aria-label="Failed" className="mt-0.75 text-bad" />
              )}
              <code className="line-clamp-3 min-w-0 flex-1">{command}</code>
              <span className="shrink-0 text-muted tabular-nums">{formatDuration(ms)}</span>
            </div>
            {!passed && <FailedOutput output={output} />}
          </li>
        ))}
      </ul>
    </Section>
  );
}

export function StartSteps({ start: { worktree, layer, method, steps } }: { start: StartReport }) {
  return (
    <Section title="Start">
      <Facts
        facts={{
          Took: formatDuration(sum(steps.map(({ ms }) => ms))),
          Worktree: worktreeLabels[worktree],
          Layer: `${layerLabels[layer]}${method ? `, by ${method}` : ''}`,
        }}
      />
      <Waterfall label="Parts of the start" parts={steps} />
    </Section>
  );
}
