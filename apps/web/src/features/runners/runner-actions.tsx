import type { Runner, RunnerMode } from '@slipway/contract/api/runners';
import { countOf } from '@slipway/contract/number-text';
import { useMutation, useQuery } from '@tanstack/react-query';
import { Button } from '../../components/button.tsx';
import { Failure } from '../../components/callout.tsx';
import { ConfirmButton } from '../../components/confirm.tsx';
import { api, refresh } from '../../lib/api.ts';
import { sessionQuery, useCan } from '../../lib/session.tsx';
import { runnersQuery } from './get-runners.ts';

const modes = [
  ['active', 'Resume', 'Take tickets again'],
  ['paused', 'Pause', 'Finish what is running, and start nothing new'],
  ['draining', 'Drain', 'Hand all tickets to other runners, with their files'],
] as const;

function useControl({ name, owner, mode: present }: Runner) {
  const { data: session } = useQuery(sessionQuery);
  const mayControl = useCan(session?.user === owner ? 'member' : 'admin') && present !== 'removed';
  const change = useMutation({
    mutationFn: (mode: RunnerMode) =>
      mode === 'removed'
        ? api('DELETE /runners/:name', { params: { name } })
        : api('PUT /runners/:name/mode', { params: { name }, body: { mode } }),
    onSettled: () => refresh(runnersQuery.queryKey),
  });
  return { mayControl, change };
}

/** A cell of its row's grid, and a line of its own for a failure. */
export function ModeButtons({ runner }: { runner: Runner }) {
  const { mayControl, change } = useControl(runner);
  if (!mayControl) return null;
  return (
    <>
      <div className="flex justify-end gap-1">
        {modes
          .filter(([mode]) => mode !== runner.mode)
          // By position, so that the focus stays when Pause turns into Resume.
          .map(([mode, label, meaning], position) => (
            <Button
              key={position}
              variant={mode === 'active' ? 'secondary' : 'quiet'}
              title={meaning}
              onClick={() => change.isPending || change.mutate(mode)}
            >
              {label}
            </Button>
          ))}
      </div>
      {change.error && (
        <div className="order-2 col-span-full">
          <Failure error={change.error} />
        </div>
      )}
    </>
  );
}

export function RemoveRunner({ runner }: { runner: Runner }) {
  const { name, worktrees } = runner;

  const { mayControl, change } = useControl(runner);
  if (!mayControl || name === 'local') return null;
  return (
    <>
      <ConfirmButton
        question={`Remove ${name}?`}
        effect={
          <>
            Its credential stops working at once, and its tickets go on from their last checkpoints. Drain it first to
            have it send fresh ones.
            {worktrees > 0 &&
              ` Nothing on its disk is deleted. It stays listed with its ${countOf(worktrees, 'worktree')}, and can join again.`}
          </>
        }
        action="Remove runner"
        onConfirm={() => change.mutate('removed')}
      >
        Remove
      </ConfirmButton>
      <Failure error={change.error} />
    </>
  );
}
