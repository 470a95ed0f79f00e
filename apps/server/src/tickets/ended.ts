import type { Database, Prisma } from '@slipway/store/database';
import { ENDED_STATES } from './transitions.ts';

const TICKETS_PER_READ = 200;

export const endedBefore = (time: Date) =>
  ({ state: { in: [...ENDED_STATES] }, updatedAt: { lt: time } }) satisfies Prisma.TicketWhereInput;

/** Every match once, a page at a time, whether or not the caller changes it. */
export async function* eachTicket(db: Database, where: Prisma.TicketWhereInput) {
  for (let after: number | undefined = 0; after !== undefined;) {
    const page: { id: number; key: string }[] = await db.ticket.findMany({
      where: { ...where, id: { gt: after } },
      select: { id: true, key: true },
      orderBy: { id: 'asc' },
      take: TICKETS_PER_READ,
    });
    yield* page;
    after = page[TICKETS_PER_READ - 1]?.id;
  }
}
