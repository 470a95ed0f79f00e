import { countOf } from '@slipway/contract/number-text';
import { useInfiniteQuery, useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { CircleCheck } from 'lucide-react';
import { buttonClass } from '../../components/button.tsx';
import { Loaded } from '../../components/loaded.tsx';
import { Empty, Page } from '../../components/page.tsx';
import { NextPageButton } from '../../components/paged-list.tsx';
import { InboxItem } from '../../features/inbox/inbox-item.tsx';
import { NotificationSwitch } from '../../features/inbox/notification-switch.tsx';
import { runnersQuery } from '../../features/runners/get-runners.ts';
import { ticketListQuery } from '../../features/tickets/api/list-tickets.ts';
import { focusedItem, moveFocus } from '../../features/tickets/board/move-focus.ts';
import { focusReply } from '../../features/tickets/reply-form.tsx';
import { needsYou } from '../../features/tickets/states.ts';
import { tallyNeeds } from '../../features/tickets/ticket-note.ts';
import { longHeldWorktreesQuery } from '../../features/worktrees/api.ts';
import { useShortcuts } from '../../lib/shortcuts.ts';
import { HeldWorktrees } from './held-worktrees.tsx';

export function InboxPage() {
  const query = useInfiniteQuery(ticketListQuery(needsYou, {}));
  const { data: runners = [] } = useQuery(runnersQuery);
  const held = useQuery(longHeldWorktreesQuery);
  const tally = [
    ...tallyNeeds(query.data?.pages.flatMap(({ items }) => items) ?? []),
    query.hasNextPage && 'more below',
    held.data?.length && countOf(held.data.length, 'held worktree'),
  ];
  const move = (down: number) => () => moveFocus([document.body], 0, down);
  useShortcuts({ j: move(1), k: move(-1), r: () => focusReply(focusedItem() ?? document) });

  return (
    <Page title="Needs you" subtitle={tally.filter(Boolean).join(' · ')} action={<NotificationSwitch />}>
      <Loaded query={query}>
        {({ pages }) =>
          pages[0]?.items.length === 0 && held.data?.length === 0 ? (
            <Empty icon={CircleCheck} title="Nothing needs you">
              <p>When an agent has a question or a run fails, you can answer it here.</p>
              <Link to="/" className={buttonClass()}>
                Go to the board
              </Link>
            </Empty>
          ) : (
            <ul aria-label="Tickets" className="space-y-3 empty:hidden">
              {pages.flatMap(({ items }) =>
                items.map((one) => <InboxItem key={one.key} ticket={one} runners={runners} />),
              )}
            </ul>
          )
        }
      </Loaded>
      <NextPageButton query={query} className="w-full">
        Show more
      </NextPageButton>
      <Loaded query={held}>{(worktrees) => <HeldWorktrees worktrees={worktrees} />}</Loaded>
    </Page>
  );
}
