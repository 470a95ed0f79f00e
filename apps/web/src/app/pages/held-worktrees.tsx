import type { Worktree } from '@slipway/contract/api/worktrees';
import { useState } from 'react';
import { Button } from '../../components/button.tsx';
import { InboxCard } from '../../features/inbox/inbox-card.tsx';
import { nameOf } from '../../features/worktrees/api.ts';
import { HeldWorktree } from '../../features/worktrees/held-worktree.tsx';

const PAGE_SIZE = 10;

export function HeldWorktrees({ worktrees }: { worktrees: Worktree[] }) {
  const [shown, setShown] = useState(PAGE_SIZE);
  if (worktrees.length === 0) return null;
  return (
    <>
      <ul aria-label="Held worktrees" className="space-y-3">
        {worktrees.slice(0, shown).map((worktree) => (
          <InboxCard
            key={nameOf(worktree)}
            ticketKey={worktree.ticket}
            title={worktree.title ?? 'A deleted ticket'}
            kind="Held worktree"
            tone="muted"
            place={`${worktree.project} · on ${worktree.runner}`}
            at={worktree.usedAt}
          >
            <HeldWorktree worktree={worktree} />
          </InboxCard>
        ))}
      </ul>
      {worktrees.length > shown && <Button onClick={() => setShown(shown + PAGE_SIZE)}>Show more worktrees</Button>}
    </>
  );
}
