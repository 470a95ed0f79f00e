import { useQuery } from '@tanstack/react-query';
import { useCount } from '../features/tickets/api/list-tickets.ts';
import { needsYou } from '../features/tickets/states.ts';
import { longHeldWorktreesQuery } from '../features/worktrees/api.ts';

export function InboxCount() {
  const tickets = useCount(needsYou, {})?.count ?? 0;
  const total = tickets + (useQuery(longHeldWorktreesQuery).data?.length ?? 0);
  if (total === 0) return null;
  return (
    <span className="min-w-4.5 rounded-full bg-amber px-1 text-center text-[11px] leading-4.5 font-semibold text-[#191c22] tabular-nums">
      {total > 99 ? '99+' : total}
    </span>
  );
}
