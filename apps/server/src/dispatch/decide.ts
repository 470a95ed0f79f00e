import { prioritySchema, type Priority } from '@slipway/contract/api/tickets';
import type { Diagnosis } from '@slipway/contract/work';

/** The lane of tickets that any runner may take. Every other lane is a runner's id. */
export const ANY_RUNNER = 'any';

export interface Capacity {
  id: string;
  slots: number;
  diagnoses: readonly Diagnosis[];
}

export interface WaitingTicket {
  /** Counts up, so it also gives the age. */
  id: number;
  priority: Priority;
  lane: string;
}

export interface Slot {
  runnerId: string;
  slot: number;
}

export type Placement = Slot & { ticket: WaitingTicket };

export const blockerOf = ({ diagnoses }: Pick<Capacity, 'diagnoses'>): Diagnosis | undefined =>
  diagnoses.find(({ essential, status }) => essential && status === 'missing');

export const serves = (runnerId: string, lane: string): boolean => lane === ANY_RUNNER || lane === runnerId;

const rank = ({ priority }: WaitingTicket): number => prioritySchema.options.indexOf(priority);

/** By priority and then age, each ticket gets the lowest free slot of the emptiest runner that may take it. */
export function decideDispatch(
  runners: readonly Capacity[],
  taken: readonly Slot[],
  waiting: readonly WaitingTicket[],
): Placement[] {
  const offers = runners
    .filter((runner) => !blockerOf(runner))
    .map((runner) => ({ runnerId: runner.id, free: freeSlots(runner, taken) }));

  return waiting
    .toSorted((a, b) => rank(a) - rank(b) || a.id - b.id)
    .flatMap((ticket) => {
      const [best] = offers
        .filter(({ runnerId }) => serves(runnerId, ticket.lane))
        .sort((a, b) => b.free.length - a.free.length);
      const slot = best?.free.shift();
      return best && slot !== undefined ? [{ ticket, runnerId: best.runnerId, slot }] : [];
    });
}

function freeSlots({ id, slots }: Capacity, taken: readonly Slot[]): number[] {
  const busy = new Set(taken.filter(({ runnerId }) => runnerId === id).map(({ slot }) => slot));
  const unused = Array.from({ length: slots }, (_, index) => index + 1).filter((slot) => !busy.has(slot));
  // A runner that came back with fewer slots may still have runs in higher ones, and those count.
  return unused.slice(0, Math.max(0, slots - busy.size));
}
