import type { TicketStanding } from '@slipway/contract/retention';
import type { Surroundings } from '../../src/active-worktree.ts';
import type { RemoteAccess } from '../../src/clone/remote-access.ts';
import { Retention } from '../../src/retention/retention.ts';
import type { Worktrees } from '../../src/worktrees.ts';

export const retentionOf = (
  surroundings: Surroundings,
  worktrees: Worktrees,
  access: RemoteAccess,
  tickets = new Map<string, Partial<TicketStanding>>(),
) =>
  new Retention({
    surroundings,
    worktrees,
    async readRemote(notBefore) {
      const refs = await surroundings.clone.fetch(access, notBefore);
      return { access, refs, target: refs.branches.get('main') };
    },
    readTickets: async (keys) => keys.map((key) => ({ key, endedAt: 0, head: null, pull: null, ...tickets.get(key) })),
  });
