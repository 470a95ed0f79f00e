import type { TicketState } from '@slipway/contract/api/tickets';
import type { Problem } from '@slipway/contract/errors';
import { lackingAgent, type Mismatch } from '@slipway/contract/offer';
import { blockerOf, boundTo, byIdOf, isOpen, mismatchOf, type Candidate, type Need } from '../dispatch/eligibility.ts';

export interface WaitFacts {
  state: TicketState;
  need: Need;
  /** The project's `concurrency`, if it has that many runs now. */
  limitReached: number | null;
  liveRun: { runnerId: string; stopping: boolean; waiting: Problem | null } | null;
  pullWaiting: Problem | null;
  hasFindings: boolean;
}

const BY_ITSELF = 'Nothing to do: it starts by itself.';
const START_ONE = 'Start it with `slipway runner start`, or `slipway up` for the one beside the server.';
const problem = (code: string, message: string, nextStep: string): Problem => ({ code, message, nextStep });
const starting = problem('starting', 'Being handed to a runner.', BY_ITSELF);

/** Why a ticket is not moving. Worked out on each read, so that a runner's coming and going writes no ticket. */
export function explainWait(facts: WaitFacts, runners: readonly Candidate[]): Problem | null {
  const { state, liveRun, need } = facts;
  if (state === 'needs_input' && facts.hasFindings) {
    return problem(
      'needs-approval',
      'The work needs approval before it is pushed.',
      'Read the findings and the diff, then approve them, or reply to ask for a change.',
    );
  }
  if (!liveRun || (state !== 'queued' && state !== 'running')) {
    return state === 'queued' ? explainQueue(facts, runners) : facts.pullWaiting;
  }
  const runner = runners.find(({ id }) => id === liveRun.runnerId);
  if (runner && !runner.isOnline) return offline(runner, need);
  if (liveRun.stopping) return problem('stopping', 'The last run is still stopping.', BY_ITSELF);
  return state === 'queued' ? starting : liveRun.waiting;
}

function explainQueue({ need, limitReached }: WaitFacts, runners: readonly Candidate[]): Problem {
  const only = boundTo(need, byIdOf(runners));
  if (only?.mode === 'removed') {
    const nextStep = 'Join again from that machine, or cancel the ticket and file it for another runner.';
    return problem('runner-removed', `Only the runner ${only.name} can take it, and that was removed.`, nextStep);
  }
  if (only && !only.isOnline) return offline(only, need);
  const online = only ? [only] : runners.filter(({ isOnline, mode }) => isOnline && mode !== 'removed');
  const fitting = online.filter((runner) => !mismatchOf(runner, need));
  const open = fitting.filter(isOpen);
  if (open.length === 0) {
    if (fitting[0]) return explainClosed(fitting[0]);
    const asleep = !only && runners.find((one) => one.mode === 'active' && one.slots > 0 && !mismatchOf(one, need));
    if (online.length === 0) return problem('runner-offline', 'No runner is online.', START_ONE);
    if (asleep) return problem('runner-offline', `No runner that fits is online. ${asleep.name} would.`, START_ONE);
    return explainMismatch(need, online, only);
  }
  if (limitReached !== null) {
    const nextStep = "It starts when one ends. The project's `concurrency` sets the limit.";
    return problem('project-limit', `${need.project} is at its limit of ${limitReached} at once.`, nextStep);
  }
  if (open.some(({ slots, busySlots }) => busySlots < slots)) return starting;
  const slots = open.reduce((sum, runner) => sum + runner.slots, 0);
  const where = only && runners.length > 1 ? ` on ${only.name}` : '';
  return problem(
    'slots-busy',
    slots === 1 ? `The only slot${where} is busy.` : `All ${slots} slots${where} are busy.`,
    'It starts when a slot is free, by priority and then age. `--slots` sets how many there are.',
  );
}

function offline({ name }: Candidate, { isTied }: Need): Problem {
  const later = isTied ? 'No other runner can take it.' : 'After the grace period, another runner may take it over.';
  return problem('runner-offline', `Its runner, ${name}, is offline.`, `${START_ONE} ${later}`);
}

function explainClosed(runner: Candidate): Problem {
  const { name, mode } = runner;
  if (mode !== 'active') {
    const drain = mode === 'paused' ? ', or drain it to let its tickets move' : '';
    return problem(
      `runner-${mode}`,
      `The runner ${name} is ${mode}.`,
      `Run \`slipway runner resume ${name}\`${drain}.`,
    );
  }
  const blocker = blockerOf(runner);
  if (!blocker) return problem('no-slots', `The runner ${name} has no slots.`, 'Start it with `--slots 1` or more.');
  return problem(
    'runner-not-ready',
    `The runner ${name} cannot start runs (${blocker.name}): ${blocker.detail}`,
    blocker.nextStep ?? 'Run `slipway doctor` on its machine.',
  );
}

/** Names what the runner that comes closest lacks. */
function explainMismatch(need: Need, runners: readonly Candidate[], only: Candidate | undefined): Problem {
  const closest = (kind: Mismatch) => runners.find((runner) => mismatchOf(runner, need) === kind);
  const lacks = (what: string): string => (only ? `The runner ${only.name} lacks ${what}` : `No runner has ${what}`);
  const refuses = (what: string): string =>
    only ? `The runner ${only.name} does not take ${what}.` : `No runner takes ${what}.`;
  const edit = (setting: string): string =>
    `Add a runner, or change \`${setting}\` in one's runner.yml and restart it.`;

  const withoutAgent = closest('agent');
  if (withoutAgent) {
    const agent = lackingAgent(withoutAgent.offer, need);
    const diagnosis = withoutAgent.diagnoses.find(({ name }) => name === agent);
    const message = `${lacks(`the agent ${agent}`)}.${diagnosis ? ` ${diagnosis.detail}` : ''}`;
    return problem('agent-missing', message, diagnosis?.nextStep ?? 'Run `slipway doctor` on its machine.');
  }
  if (closest('labels'))
    return problem('labels-missing', `${lacks(`the labels ${need.labels.join(', ')}`)}.`, edit('labels'));
  if (closest('person'))
    return problem('person-not-taken', refuses(`tickets of ${need.owner?.name ?? 'nobody'}`), edit('people'));
  return problem('project-not-taken', refuses(`tickets in ${need.project}`), edit('projects'));
}
