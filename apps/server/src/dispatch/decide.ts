import { prioritySchema, type Priority } from '@slipway/contract/api/tickets';
import { byIdOf, isOpen, takersOf, type Candidate, type Need } from './eligibility.ts';

/** The lane of tickets that have no runner yet. Every other lane is a runner's id. */
export const ANY_RUNNER = 'any';

export interface WaitingTicket {
  /** Counts up, so it also gives the age. */
  id: number;
  priority: Priority;
}

/** Tickets that ask the same of a runner, by priority and then age. */
export interface Line {
  projectId: number;
  /** How many runs the project may have at once. */
  limit: number | null;
  need: Need;
  tickets: readonly WaitingTicket[];
}

/** A seat is to a project what a slot is to a runner: the database gives each number to one live run. */
export interface Place {
  runnerId: string;
  slot: number;
  projectId: number;
  seat: number;
}

export type Placement = Place & { ticketId: number; lane: string };

export interface DispatchFacts {
  runners: readonly Candidate[];
  taken: readonly Place[];
  lines: readonly Line[];
  /** Project ids, from the one that was served longest ago. One that is missing has never been. */
  served: readonly number[];
  /** No line was read further than this, so no more can be placed in the right order. */
  most: number;
}

/** The numbers that are in use, by runner or by project. */
class Numbers<Key> {
  readonly #used = new Map<Key, Set<number>>();

  count(key: Key): number {
    return this.#used.get(key)?.size ?? 0;
  }

  add(key: Key, number: number): void {
    this.#used.set(key, (this.#used.get(key) ?? new Set<number>()).add(number));
  }

  takeLowest(key: Key): number {
    let number = 1;
    while (this.#used.get(key)?.has(number)) number++;
    this.add(key, number);
    return number;
  }
}

/** The item whose scores are lowest, with earlier scores counting first. */
function best<Item>(items: readonly Item[], scoresOf: (item: Item) => number[]): Item | undefined {
  let found: { item: Item; scores: number[] } | undefined;
  for (const item of items) {
    const scores = scoresOf(item);
    const rival = found?.scores;
    const difference = rival ? scores.map((score, index) => score - (rival[index] ?? 0)).find(Boolean) : -1;
    if (difference !== undefined && difference < 0) found = { item, scores };
  }
  return found?.item;
}

/**
 * Priority comes first. Within it the project with the fewest runs goes next, then the one served longest ago, then
 * the oldest ticket. It gets the runner with its worktree, else one with a warm layer, else the emptiest.
 */
export function decideDispatch({ runners, taken, lines, served, most }: DispatchFacts): Placement[] {
  const [slots, seats] = [new Numbers<string>(), new Numbers<number>()];
  for (const { runnerId, slot, projectId, seat } of taken) {
    slots.add(runnerId, slot);
    seats.add(projectId, seat);
  }
  // A runner that came back with fewer slots may still have runs in higher ones, and those count.
  const room = (runner: Candidate): number => runner.slots - slots.count(runner.id);
  const open = runners.filter((runner) => isOpen(runner) && room(runner) > 0);
  const byId = byIdOf(runners);
  const turns = new Map(served.map((projectId, index) => [projectId, index]));
  let waiting = lines.map((line) => ({ ...line, tickets: [...line.tickets], takers: takersOf(line.need, open, byId) }));

  const placements: Placement[] = [];
  while (placements.length < most) {
    waiting = waiting.filter(
      ({ projectId, limit, tickets, takers }) =>
        tickets.length > 0 && seats.count(projectId) < (limit ?? Infinity) && takers.some((one) => room(one) > 0),
    );
    const line = best(waiting, ({ projectId, tickets: [front] }) => [
      prioritySchema.options.indexOf(front?.priority ?? 'low'),
      seats.count(projectId),
      turns.get(projectId) ?? -1,
      front?.id ?? 0,
    ]);
    const ticket = line?.tickets.shift();
    if (!line || !ticket) break;
    const { need, projectId } = line;
    const runner = best(
      line.takers.filter((one) => room(one) > 0),
      // Labels come last, to leave a special machine for the tickets that need it.
      (one) => [Number(!one.offer.warm.includes(need.project)), -room(one), one.offer.labels.length],
    );
    if (!runner) break;
    turns.set(projectId, served.length + placements.length);
    placements.push({
      ticketId: ticket.id,
      lane: need.home ?? ANY_RUNNER,
      runnerId: runner.id,
      slot: slots.takeLowest(runner.id),
      projectId,
      seat: seats.takeLowest(projectId),
    });
  }
  return placements;
}
