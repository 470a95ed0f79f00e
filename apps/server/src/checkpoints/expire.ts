import { UNDO_MS } from '@slipway/contract/retention';
import type { Context } from '../context.ts';

/** A cancelled ticket can be taken up again, so its checkpoint stays for as long as a removal can be undone. */
export async function expireCheckpoints({ db }: Pick<Context, 'db'>, now = Date.now()): Promise<void> {
  await db.checkpoint.deleteMany({
    where: {
      ticket: { liveRun: null },
      OR: [
        { isWhole: false },
        { ticket: { state: { in: ['merged', 'declined'] } } },
        { ticket: { state: 'cancelled', updatedAt: { lt: new Date(now - UNDO_MS) } } },
      ],
    },
  });
}

/** Work that a person has discarded must not come back with the ticket's next run. */
export async function dropCheckpointOf({ db }: Context, key: string, runnerId: string): Promise<void> {
  await db.checkpoint.deleteMany({ where: { runnerId, ticket: { key } } });
}
