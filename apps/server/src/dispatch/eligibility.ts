import { findMismatch, type Demand } from '@slipway/contract/offer';
import type { Diagnosis } from '@slipway/contract/work';
import type { Member } from '../runners/roster.ts';

export interface Candidate extends Member {
  isOnline: boolean;
  diagnoses: readonly Diagnosis[];
  /** As of the last dispatch pass. The database decides who gets a slot. */
  busySlots: number;
}

export interface Need extends Demand {
  /** The runner that has the ticket's worktree, or that it is tied to. */
  home: string | null;
  /** No other runner will do: a person chose this one, or the remote or the checkout is on its disk. */
  isTied: boolean;
}

export const blockerOf = ({ diagnoses }: Pick<Candidate, 'diagnoses'>): Diagnosis | undefined =>
  diagnoses.find(({ essential, status }) => essential && status === 'missing');

/** It starts runs whenever it has a free slot. */
export const isOpen = (runner: Candidate): boolean =>
  runner.isOnline && runner.mode === 'active' && runner.slots > 0 && !blockerOf(runner);

export const mismatchOf = ({ offer, ownerId }: Member, demand: Demand) => findMismatch(offer, ownerId, demand);

/** A ticket waits for the runner that has its worktree while that is busy, paused or briefly offline. */
function keepsTicket(home: Candidate, need: Need): boolean {
  const isLeaving = home.mode === 'draining' || home.mode === 'removed' || (home.isAway && !home.isOnline);
  return need.isTied || !(isLeaving || home.slots === 0 || mismatchOf(home, need));
}

/** The one runner that the ticket must wait for. Without one, any that fits will do. */
export function boundTo(need: Need, byId: ReadonlyMap<string, Candidate>): Candidate | undefined {
  const home = need.home === null ? undefined : byId.get(need.home);
  return home && keepsTicket(home, need) ? home : undefined;
}

/** Those of `open` that may take the ticket. */
export function takersOf(need: Need, open: readonly Candidate[], byId: ReadonlyMap<string, Candidate>): Candidate[] {
  const only = boundTo(need, byId)?.id ?? (need.isTied ? need.home : undefined);
  return open.filter((runner) => (only === undefined || runner.id === only) && !mismatchOf(runner, need));
}

export const byIdOf = (runners: readonly Candidate[]): Map<string, Candidate> =>
  new Map(runners.map((runner) => [runner.id, runner]));
