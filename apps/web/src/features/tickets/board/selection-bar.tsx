import type { Problem } from '@slipway/contract/errors';
import { countOf } from '@slipway/contract/number-text';
import { X } from 'lucide-react';
import { useState } from 'react';
import { Button, Kbd } from '../../../components/button.tsx';
import { Callout } from '../../../components/callout.tsx';
import { Confirm } from '../../../components/confirm.tsx';

interface SelectionBarProps {
  count: number;
  isBusy: boolean;
  /** Why the last change passed some tickets by. */
  refusals: ReadonlyMap<string, Problem> | undefined;
  onAssign: () => void;
  onEnd: (action: 'cancel' | 'decline') => void;
  onClear: () => void;
}

const endings = {
  cancel: { verb: 'Cancel', effect: 'This stops their runs. Their work is kept, and they can be retried.' },
  decline: { verb: 'Decline', effect: 'This ends them and closes their pull requests. They cannot be run again.' },
};

export function SelectionBar({ count, isBusy, refusals, onAssign, onEnd, onClear }: SelectionBarProps) {
  const [ending, setEnding] = useState<keyof typeof endings>();
  const byMessage = new Map([...(refusals?.values() ?? [])].map((problem) => [problem.message, problem]));
  return (
    <section
      aria-label="Selection"
      aria-busy={isBusy}
      className="card fixed inset-x-0 bottom-4 z-20 mx-auto w-fit max-w-[min(36rem,100vw-1rem)] space-y-1.5 border-accent p-1.5 shadow-2xl ring-4 ring-accent/15"
    >
      {byMessage.size > 0 && (
        <div role="alert" tabIndex={0} className="max-h-48 space-y-1.5 overflow-y-auto">
          {[...byMessage.values()].map(({ message, nextStep }) => (
            <Callout key={message} tone="bad" message={message} nextStep={nextStep} />
          ))}
        </div>
      )}
      <div className="flex flex-wrap items-center gap-1.5">
        <p role="status" className="mr-auto px-2 font-medium whitespace-nowrap">
          {count} selected
        </p>
        <Button variant="primary" aria-keyshortcuts="a" disabled={isBusy} onClick={onAssign}>
          Assign <Kbd>A</Kbd>
        </Button>
        <Button disabled={isBusy} onClick={() => setEnding('cancel')}>
          Cancel…
        </Button>
        <Button disabled={isBusy} onClick={() => setEnding('decline')}>
          Decline…
        </Button>
        <Button variant="quiet" aria-label="Select none" onClick={onClear}>
          <X />
        </Button>
      </div>
      {ending && (
        <Confirm
          title={`${endings[ending].verb} ${countOf(count, 'ticket')}?`}
          action={`${endings[ending].verb} ${countOf(count, 'ticket')}`}
          onConfirm={() => onEnd(ending)}
          onClose={() => setEnding(undefined)}
        >
          {endings[ending].effect}
        </Confirm>
      )}
    </section>
  );
}
