import type { TicketState } from '@slipway/contract/api/tickets';
import type { Problem } from '@slipway/contract/errors';
import type { Blocker, BlockerStatus } from '@slipway/contract/relations';

export interface BlockerFacts {
  state: TicketState;
  campaign: { name: string; state: 'open' | 'merged' | 'declined' } | null;
}

/** Work that has merged into a campaign is there only for that campaign's tickets, until the campaign has merged too. */
export function statusOf({ state, campaign }: BlockerFacts, ownCampaign: string | null): BlockerStatus {
  if (state === 'declined' || state === 'cancelled') return 'dropped';
  if (state !== 'merged') return 'open';
  if (!campaign || campaign.name === ownCampaign || campaign.state === 'merged') return 'done';
  return campaign.state === 'declined' ? 'dropped' : 'open';
}

/** The shortest way from one of `starts` to `goal`, with both ends. `edges` lead from a ticket to its blockers. */
export function findWay<Id>(edges: ReadonlyMap<Id, readonly Id[]>, starts: readonly Id[], goal: Id): Id[] | undefined {
  const cameFrom = new Map<Id, Id | undefined>(starts.map((id) => [id, undefined]));
  for (const id of cameFrom.keys()) {
    if (id === goal) break;
    for (const next of edges.get(id) ?? []) if (!cameFrom.has(next)) cameFrom.set(next, id);
  }
  if (!cameFrom.has(goal)) return undefined;
  const way: Id[] = [];
  for (let id: Id | undefined = goal; id !== undefined; id = cameFrom.get(id)) way.push(id);
  return way.reverse();
}

const NAMED = 5;

function listKeys(blockers: readonly Blocker[]): string {
  const keys = blockers.slice(0, NAMED).map(({ key }) => key);
  if (blockers.length > NAMED) keys.push(`${blockers.length - NAMED} more`);
  return new Intl.ListFormat('en-GB').format(keys);
}

/** `elsewhere` names a campaign that a blocker has merged into, and that has not reached the target. */
export function explainBlockers(key: string, blockers: readonly Blocker[], elsewhere?: string): Problem | null {
  const dropped = blockers.filter(({ status }) => status === 'dropped');
  if (dropped[0]) {
    return {
      code: 'blocker-dropped',
      message: `It depends on ${listKeys(dropped)}, which will not merge: declined, cancelled or deleted.`,
      nextStep: `To go on anyway, run \`slipway ticket unblock ${key} ${dropped[0].key}\`. Otherwise decline it too.`,
    };
  }
  const open = blockers.filter(({ status }) => status === 'open');
  if (!open[0]) return null;
  const end = open.every(({ isTicket }) => isTicket) ? 'merge' : 'be done';
  const detour = elsewhere ? ` Work in the campaign ${elsewhere} counts once that has merged.` : '';
  return {
    code: 'blocked',
    message: `Waiting for ${listKeys(open)} to ${end}.${detour}`,
    nextStep: `It then starts by itself. To start sooner, run \`slipway ticket unblock ${key} ${open[0].key}\`.`,
  };
}
