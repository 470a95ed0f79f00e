import { countOf, formatBytes } from '@slipway/contract/number-text';
import { useState } from 'react';
import { Button } from '../../components/button.tsx';
import { Callout, Failure } from '../../components/callout.tsx';
import { Dialog } from '../../components/dialog.tsx';
import { Field } from '../../components/form.tsx';
import { api, refresh } from '../../lib/api.ts';
import { useWorktreeChange } from './api.ts';
import { SweepOutcome } from './sweep-outcome.tsx';

/** Always shows a dry run first. */
export function SweepNow() {
  const [isOpen, setIsOpen] = useState(false);
  const [olderThan, setOlderThan] = useState('');
  const sweep = useWorktreeChange((body: { dryRun: boolean; olderThan?: string }) => api('POST /sweeps', { body }));
  const { data: report, isPending } = sweep;

  function preview(age: string): void {
    setIsOpen(true);
    setOlderThan(age);
    sweep.mutate({ dryRun: true, olderThan: age || undefined });
  }
  const confirm = (): void =>
    sweep.mutate(
      { dryRun: false, olderThan: olderThan || undefined },
      { onSettled: () => void refresh(['disk-history']) },
    );

  return (
    <>
      <Button variant="primary" onClick={() => preview('')}>
        Preview a sweep
      </Button>
      {isOpen && (
        <Dialog title="Sweep every runner now" onClose={() => setIsOpen(false)}>
          <div className="space-y-4">
            <Field
              label="Worktrees whose ticket ended"
              hint="A hold always keeps a worktree, and a removal can be undone for 30 days."
            >
              <select value={olderThan} onChange={({ target }) => preview(target.value)}>
                <option value="">Before the retention period</option>
                <option value="1d">More than a day ago</option>
                <option value="1h">More than an hour ago</option>
                <option value="0s">At any time</option>
              </select>
            </Field>
            {isPending && (
              <p role="status" className="text-muted">
                {sweep.variables.dryRun ? 'Reading pull requests and inspecting worktrees…' : 'Sweeping…'}
              </p>
            )}
            <Failure error={sweep.error}>
              <Button onClick={() => preview(olderThan)}>Preview again</Button>
            </Failure>
            {report && !report.dryRun && (
              <Callout
                tone="muted"
                role="status"
                message={`Removed ${countOf(report.removed.length, 'worktree')}, freeing ${formatBytes(report.bytesFreed)}.`}
              />
            )}
            {report && <SweepOutcome outcome={report} />}
            <div className="flex justify-end gap-2">
              <Button onClick={() => setIsOpen(false)}>{report?.dryRun === false ? 'Done' : 'Cancel'}</Button>
              {report?.dryRun && (
                <Button variant="primary" onClick={confirm}>
                  Sweep now
                </Button>
              )}
            </div>
          </div>
        </Dialog>
      )}
    </>
  );
}
