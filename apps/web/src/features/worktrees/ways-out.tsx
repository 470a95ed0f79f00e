import type { Archive, Worktree } from '@slipway/contract/api/worktrees';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { Button } from '../../components/button.tsx';
import { Callout, Failure, Message } from '../../components/callout.tsx';
import { Loaded } from '../../components/loaded.tsx';
import { api } from '../../lib/api.ts';
import { lossQuery, nameOf, useWorktreeChange } from './api.ts';
import { has, isWork } from './holds.ts';
import { LossView } from './loss-view.tsx';
import { ReasonForm } from './reason-form.tsx';
import { PatchList, RescueOutcome, useRescue } from './save-work.tsx';

export interface WaysOutProps {
  worktree: Worktree;
  onRemoved?: (archive: Archive) => void;
}

/** Has the runner inspect the worktree, shows what would be lost, and offers every way to save it or give it up. */
export function WaysOut({ worktree, onRemoved }: WaysOutProps) {
  const { ticket, state, holds } = worktree;
  const key = nameOf(worktree);
  const params = { key };
  const [step, setStep] = useState<'hold' | 'discard'>();
  const loss = useQuery(lossQuery(key));
  const rescue = useRescue(key, loss.refetch);
  const patches = useMutation({ mutationFn: () => api('GET /worktrees/:key/patches', { params }) });
  const change = useWorktreeChange(async (work: () => Promise<unknown>) => {
    await work();
    setStep(undefined);
  });

  const remove = (discard?: string): void =>
    change.mutate(async () => {
      const archive = await api('POST /worktrees/:key/remove', { params, body: { discard } }).catch(
        (error: unknown) => {
          // It may have changed since it was shown, and then has to be read and confirmed again.
          setStep(undefined);
          void loss.refetch();
          throw error;
        },
      );
      onRemoved?.(archive);
    });
  const hasWork = loss.data?.holds.some(isWork);
  const isOpen = has(holds, 'open-ticket');
  const mayGo = loss.data && !has(holds, 'person', 'in-use', 'process');
  const disabled = change.isPending || rescue.isPending || loss.isFetching;

  return (
    <div className="space-y-3">
      <Loaded query={loss}>{(found) => <LossView loss={found} />}</Loaded>
      <div className="flex flex-wrap gap-2">
        {hasWork && (
          <>
            <Button variant="primary" disabled={disabled} onClick={() => rescue.mutate(undefined)}>
              Push to a rescue branch
            </Button>
            <Button disabled={patches.isPending} onClick={() => patches.mutate()}>
              Get patches
            </Button>
          </>
        )}
        {state === 'cancelled' && (
          <Button
            disabled={disabled}
            onClick={() => change.mutate(() => api('POST /tickets/:key/retry', { params: { key: ticket } }))}
          >
            Resume the ticket
          </Button>
        )}
        {has(holds, 'person') ? (
          <Button
            disabled={change.isPending}
            onClick={() => change.mutate(() => api('DELETE /worktrees/:key/hold', { params }))}
          >
            Release the hold
          </Button>
        ) : (
          <Button aria-expanded={step === 'hold'} onClick={() => setStep(step === 'hold' ? undefined : 'hold')}>
            Keep it…
          </Button>
        )}
        {mayGo && (
          <Button disabled={disabled} onClick={() => (hasWork || isOpen ? setStep('discard') : remove())}>
            {hasWork || isOpen ? 'Discard…' : 'Remove now'}
          </Button>
        )}
      </div>
      {step === 'hold' && (
        <ReasonForm
          label="Why it should stay"
          action="Hold"
          busy={change.isPending}
          onSubmit={(reason) => change.mutate(() => api('PUT /worktrees/:key/hold', { params, body: { reason } }))}
        />
      )}
      {step === 'discard' && (
        <Callout
          tone="warn"
          role="alert"
          message={hasWork ? 'Remove the worktree, with the work listed above?' : 'Remove the worktree?'}
          nextStep={`${isOpen ? 'Its ticket is still open, and its next run starts from the remote. ' : ''}It can be restored for 30 days.`}
        >
          <div className="flex gap-2">
            <Button autoFocus onClick={() => setStep(undefined)}>
              Cancel
            </Button>
            <Button className="text-bad" disabled={disabled} onClick={() => remove(loss.data?.fingerprint)}>
              Discard and remove
            </Button>
          </div>
        </Callout>
      )}
      <RescueOutcome rescue={rescue} />
      {patches.data && <PatchList ticket={ticket} patches={patches.data} />}
      <Failure error={change.error ?? patches.error} />
      <p className="text-xs text-muted">
        <Message text={`To work in it by hand, run \`slipway worktree shell ${ticket}\` on ${worktree.runner}.`} />
      </p>
    </div>
  );
}
