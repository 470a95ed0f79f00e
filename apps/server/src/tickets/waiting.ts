import type { TicketState } from '@slipway/contract/api/tickets';
import type { Problem } from '@slipway/contract/errors';
import { ANY_RUNNER, blockerOf, serves, type Capacity } from '../dispatch/decide.ts';
import { runnerOffline } from '../runners/fleet.ts';

export interface WaitFacts {
  state: TicketState;
  /** The runner that the ticket is tied to, if any. */
  runnerId: string | null;
  liveRun: { runnerId: string; stopping: boolean; waiting: Problem | null } | null;
  pullWaiting: Problem | null;
  hasFindings: boolean;
}

type Runners = readonly (Capacity & { busySlots: number })[];

const BY_ITSELF = 'Nothing to do: it starts by itself.';
const starting: Problem = { code: 'starting', message: 'Being handed to a runner.', nextStep: BY_ITSELF };

/** Why a ticket is not moving. Worked out on each read, so that a runner's coming and going writes no ticket. */
export function explainWait(facts: WaitFacts, online: Runners): Problem | null {
  const { state, liveRun } = facts;
  if (state === 'needs_input' && facts.hasFindings) {
    return {
      code: 'needs-approval',
      message: 'The work needs approval before it is pushed.',
      nextStep: 'Read the findings and the diff, then approve them, or reply to ask for a change.',
    };
  }
  if (!liveRun || (state !== 'queued' && state !== 'running')) {
    return state === 'queued' ? explainLane(facts.runnerId ?? ANY_RUNNER, online) : facts.pullWaiting;
  }
  if (!online.some(({ id }) => id === liveRun.runnerId)) return runnerOffline(true);
  if (liveRun.stopping) return { code: 'stopping', message: 'The last run is still stopping.', nextStep: BY_ITSELF };
  return state === 'queued' ? starting : liveRun.waiting;
}

function explainLane(lane: string, online: Runners): Problem {
  const runners = online.filter(({ id }) => serves(id, lane));
  const able = runners.filter((runner) => !blockerOf(runner));
  if (able.length === 0) {
    const blocker = runners.map(blockerOf)[0];
    if (!blocker) return runnerOffline(lane !== ANY_RUNNER);
    return {
      code: 'runner-not-ready',
      message: `The runner cannot start runs (${blocker.name}): ${blocker.detail}`,
      nextStep: blocker.nextStep ?? 'Run `slipway doctor` on its machine.',
    };
  }
  if (able.some(({ slots, busySlots }) => busySlots < slots)) return starting;
  const slots = able.reduce((sum, runner) => sum + runner.slots, 0);
  if (slots === 0) {
    return { code: 'no-slots', message: 'The runner has no slots.', nextStep: 'Start it with `--slots 1` or more.' };
  }
  return {
    code: 'slots-busy',
    message: slots === 1 ? 'The only slot is busy.' : `All ${slots} slots are busy.`,
    nextStep: 'It starts when a slot is free, by priority and then age. `--slots` sets how many there are.',
  };
}
