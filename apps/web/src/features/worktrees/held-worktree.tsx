import { useState } from 'react';
import { Button } from '../../components/button.tsx';
import { Callout } from '../../components/callout.tsx';
import { useCan } from '../../lib/session.tsx';
import { Due, HoldList } from './hold-list.tsx';
import { WaysOut, type WaysOutProps } from './ways-out.tsx';

/** Why a worktree stays, and the ways out. An inspection is work for its runner, so a list asks for each on request. */
export function HeldWorktree({ inspect = false, ...props }: WaysOutProps & { inspect?: boolean }) {
  const { holds, dueAt, online, runner } = props.worktree;
  const [isAsked, setIsAsked] = useState(inspect);
  const mayAct = useCan('member');
  return (
    <div className="space-y-3">
      {holds.length > 0 ? (
        <HoldList holds={holds} />
      ) : (
        <p>
          <Due dueAt={dueAt} />
        </p>
      )}
      {!online && (
        <Callout
          tone="warn"
          message={`The runner ${runner} is offline, so this is its last report.`}
          nextStep="Start it on its machine to inspect, save or remove the worktree."
        />
      )}
      {online &&
        mayAct &&
        (isAsked ? <WaysOut {...props} /> : <Button onClick={() => setIsAsked(true)}>Show what would be lost</Button>)}
    </div>
  );
}
