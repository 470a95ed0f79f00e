import { useCount } from '../features/tickets/api/list-tickets.ts';
import { needsYou } from '../features/tickets/states.ts';

export function InboxCount() {
  const total = useCount(needsYou, {})?.count ?? 0;
  if (total === 0) return null;
  return (
    <span className="min-w-4.5 rounded-full bg-amber px-1 text-center text-[11px] leading-4.5 font-semibold text-[#191c22] tabular-nums">
      {total > 99 ? '99+' : total}
    </span>
  );
}
