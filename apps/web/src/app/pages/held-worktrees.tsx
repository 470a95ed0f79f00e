import type { Worktree } from '@slipway/contract/api/worktrees';
import { FirstFew } from '../../components/first-few.tsx';
import { InboxCard } from '../../features/inbox/inbox-card.tsx';
import { nameOf } from '../../features/worktrees/api.ts';
import { HeldWorktree } from '../../features/worktrees/held-worktree.tsx';

export function HeldWorktrees({ worktrees }: { worktrees: Worktree[] }) {
  if (worktrees.length === 0) return null;
  return (
    <FirstFew items={worktrees} count={10}>
      {(shown) => (
        <ul aria-label="Held worktrees" className="space-y-3">
          {shown.map((worktree) => (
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
      )}
    </FirstFew>
  );
}
