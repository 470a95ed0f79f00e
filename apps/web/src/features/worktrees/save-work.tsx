import { toProblem } from '@slipway/contract/errors';
import { fingerprintsToApprove } from '@slipway/contract/rescue-refusal';
import type { Patches } from '@slipway/contract/retention';
import { useState } from 'react';
import { Button } from '../../components/button.tsx';
import { Callout, Failure } from '../../components/callout.tsx';
import { api } from '../../lib/api.ts';
import { download } from '../../lib/download.ts';
import { useWorktreeChange } from './api.ts';
import { ReasonForm } from './reason-form.tsx';

/** A refusal names findings to approve, and the next attempt may name more. */
export function useRescue(key: string, onRescued: () => unknown) {
  const [refusal, setRefusal] = useState<{ message: string; fingerprints: string[] }>();
  const mutation = useWorktreeChange(async (reason: string | undefined) => {
    const approved = reason === undefined ? [] : (refusal?.fingerprints ?? []);
    try {
      const rescued = await api('POST /worktrees/:key/rescue', { params: { key }, body: { approved, reason } });
      setRefusal(undefined);
      await onRescued();
      return rescued;
    } catch (error) {
      const problem = toProblem(error);
      const found = fingerprintsToApprove(problem);
      if (found.length === 0) throw error;
      setRefusal({ message: problem.message, fingerprints: [...new Set([...approved, ...found])] });
      return undefined;
    }
  });
  return { ...mutation, refusal };
}

export function RescueOutcome({ rescue }: { rescue: ReturnType<typeof useRescue> }) {
  const { data, error, refusal, isPending, mutate } = rescue;
  return (
    <>
      {data && <Callout tone="muted" role="status" message={`Pushed the work to \`${data.branch}\`.`} />}
      {refusal && (
        <Callout tone="warn" role="alert" message={refusal.message}>
          <ReasonForm label="Why it is safe to push" action="Approve and push" busy={isPending} onSubmit={mutate} />
        </Callout>
      )}
      <Failure error={error} />
    </>
  );
}

export function PatchList({ ticket, patches }: { ticket: string; patches: Patches }) {
  const save = ({ name, patch }: Patches[number]): void => {
    const bytes = Uint8Array.from(atob(patch), (character) => character.charCodeAt(0));
    download(`${ticket}-${name.replace(/[^\w.]+/g, '-').slice(0, 100)}.patch`, [bytes], 'text/x-patch');
  };
  return (
    <ul aria-label="Patches" className="divide-y rounded-md border">
      {patches.map((patch, index) => (
        <li key={index} className="flex items-center gap-2 py-1 pr-1 pl-3">
          <span className="min-w-0 flex-1">
            {patch.name} <span className="text-xs text-muted">applies to {patch.base.slice(0, 12)}</span>
          </span>
          <Button variant="quiet" aria-label={`Download ${patch.name}`} onClick={() => save(patch)}>
            Download
          </Button>
        </li>
      ))}
    </ul>
  );
}
