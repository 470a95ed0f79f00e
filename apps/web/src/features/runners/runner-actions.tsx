import type { Runner, RunnerMode } from '@slipway/contract/api/runners';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { Button } from '../../components/button.tsx';
import { Failure } from '../../components/callout.tsx';
import { Dialog } from '../../components/dialog.tsx';
import { api, refresh } from '../../lib/api.ts';
import { countOf } from '../../lib/format.ts';
import { sessionQuery, useCan } from '../../lib/session.tsx';
import { runnersQuery } from './get-runners.ts';

const modes = [
  ['active', 'Resume', 'Take tickets again'],
  ['paused', 'Pause', 'Finish what is running, and start nothing new'],
  ['draining', 'Drain', 'Hand all tickets to other runners, with their files'],
] as const;

export function RunnerActions({ runner }: { runner: Runner }) {
  const { name, worktrees } = runner;
  const [isRemoving, setIsRemoving] = useState(false);
  const { data: session } = useQuery(sessionQuery);
  const mayControl = useCan(session?.user === runner.owner ? 'member' : 'admin');
  const change = useMutation({
    mutationFn: (mode: RunnerMode) =>
      mode === 'removed'
        ? api('DELETE /runners/:name', { params: { name } })
        : api('PUT /runners/:name/mode', { params: { name }, body: { mode } }),
    onSettled() {
      setIsRemoving(false);
      return refresh(runnersQuery.queryKey);
    },
  });
  if (!mayControl || runner.mode === 'removed') return null;

  return (
    <>
      <div className="ml-auto flex gap-1.5">
        {modes
          .filter(([mode]) => mode !== runner.mode)
          .map(([mode, label, meaning]) => (
            <Button key={mode} title={meaning} disabled={change.isPending} onClick={() => change.mutate(mode)}>
              {label}
            </Button>
          ))}
        {name !== 'local' && (
          <Button variant="quiet" onClick={() => setIsRemoving(true)}>
            Remove
          </Button>
        )}
      </div>
      {change.error && (
        <div className="w-full">
          <Failure error={change.error} />
        </div>
      )}
      {isRemoving && (
        <Dialog title={`Remove ${name}?`} onClose={() => setIsRemoving(false)}>
          <p>
            Its credential stops working at once, and its tickets go on from their last checkpoints. Drain it first to
            have it send fresh ones.
          </p>
          {worktrees > 0 && (
            <p className="mt-2 text-muted">
              Nothing on its disk is deleted. It stays listed with its {countOf(worktrees, 'worktree')}, and can join
              again.
            </p>
          )}
          <div className="mt-4 flex justify-end gap-2">
            <Button data-autofocus onClick={() => setIsRemoving(false)}>
              Keep it
            </Button>
            <Button variant="primary" disabled={change.isPending} onClick={() => change.mutate('removed')}>
              Remove runner
            </Button>
          </div>
        </Dialog>
      )}
    </>
  );
}
