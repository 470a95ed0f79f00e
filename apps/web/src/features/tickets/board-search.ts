import type { Priority } from '@slipway/contract/api/tickets';
import { limits } from '@slipway/contract/limits';
import type { Filter } from './api/list-tickets.ts';
import { priorityLabels } from './states.ts';

type Search = Record<string, string | undefined>;

/** The filters in an address, without the blank ones. */
export function readFilter({ q, project, priority, runner, owner, campaign }: Search): Filter {
  const filter = {
    q: q?.slice(0, limits.searchCharacters),
    project,
    priority: Object.hasOwn(priorityLabels, priority ?? '') ? (priority as Priority) : undefined,
    runner,
    owner,
    campaign,
  };
  return Object.fromEntries(Object.entries(filter).filter(([, value]) => value));
}

export const readBoardSearch = (search: Search): Filter & { view?: 'list' } => ({
  ...readFilter(search),
  view: search.view === 'list' ? 'list' : undefined,
});
