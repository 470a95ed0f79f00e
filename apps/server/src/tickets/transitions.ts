import type { TicketState } from '@slipway/contract/api/tickets';
import type { Outcome } from '@slipway/contract/runner-protocol';
import type { RunReason } from '@slipway/contract/work';

export type PullStep = 'open' | 'close';

export interface TicketFacts {
  state: TicketState;
  /** A `stopping` run still holds its slot, but no longer speaks for the ticket. */
  run: 'none' | 'live' | 'stopping';
  hasStarted: boolean;
  /** False for a plain git remote. */
  opensPulls: boolean;
  hasOpenPull: boolean;
  /** Pushed work is not described by a pull request yet. */
  hasUnpublished: boolean;
  hasUndelivered: boolean;
  hasFindings: boolean;
  /** The code of what a person is being asked. */
  asking?: string;
  pullStep: PullStep | null;
  stoppedAtPull: boolean;
}

export type PersonEvent = 'start' | 'cancel' | 'retry' | 'decline' | 'reply' | 'comment' | 'approve' | 'approve-plan';
export type FollowUpEvent = 'follow-up' | 'rounds-spent' | 'follow-up-settled';
export type HostEvent = 'pull-opened' | 'pull-failed' | 'merged' | 'closed';
/** `released` and the `run-*` events come with the facts as they are once the run has ended. */
export type TicketEvent =
  | PersonEvent
  | HostEvent
  | FollowUpEvent
  | 'run-answered'
  | 'blocker-dropped'
  | 'blocker-settled'
  | 'released'
  | `run-${Outcome['kind']}`;

export interface Transition {
  kind: 'change';
  state: TicketState;
  pullStep: PullStep | null;
  stoppedAtPull: boolean;
  /** Set when the change asks for a new run. */
  nextRun?: { reason: RunReason; publishOnly: boolean };
  stopRun: boolean;
}

export type Decision = Transition | { kind: 'stay' } | { kind: 'refuse'; nextStep: string };

export const filedState = (backlog: boolean): TicketState => (backlog ? 'backlog' : 'queued');

/** A runner claims the ticket's live run. The claim applies this in its own single statement. */
export const CLAIM = { from: 'queued', to: 'running' } as const;

/** Nothing ever runs again in these states. */
export const isClosed = (state: TicketState): boolean => state === 'merged' || state === 'declined';

/** A cancelled ticket has ended too, though it can be retried. */
export const ENDED_STATES: readonly TicketState[] = ['merged', 'declined', 'cancelled'];
export const hasEnded = (state: TicketState): boolean => ENDED_STATES.includes(state);

const STAY = { kind: 'stay' } as const;
const refuse = (nextStep: string): Decision => ({ kind: 'refuse', nextStep });
const FILE_ANOTHER = 'File a new ticket for further work.';

/** The only place that decides a ticket's state. */
export function decideTransition(facts: TicketFacts, event: TicketEvent): Decision {
  const { state } = facts;
  switch (event) {
    case 'start':
    case 'retry':
    case 'reply':
    case 'comment':
    case 'approve-plan':
    case 'approve':
    case 'cancel':
      return isClosed(state) ? refuse(FILE_ANOTHER) : decideRequest(facts, event);
    case 'decline':
      if (state === 'merged') return refuse('Revert the merge on the code host.');
      return state === 'declined' ? STAY : decline(facts);
    case 'merged':
      return state === 'merged' ? STAY : end(facts, 'merged');
    case 'closed':
      return isClosed(state) ? STAY : end(facts, 'declined');
    case 'pull-opened':
      // The ticket was declined while its pull request was being opened.
      if (state === 'declined') return decline(facts);
      return facts.pullStep === 'open' ? rest(facts, 'in_review') : STAY;
    case 'released':
      // Its run was taken from a runner, so it waits again for the reason that it had.
      return state === 'running' && facts.run === 'none' && facts.pullStep === null ? to('queued') : STAY;
    case 'blocker-dropped':
      return state === 'queued' && facts.run === 'none' ? to('needs_input') : STAY;
    case 'blocker-settled':
      return state === 'needs_input' ? to('queued') : STAY;
    case 'follow-up':
      return state === 'in_review' || state === 'needs_input' ? queue(facts, 'reply') : STAY;
    case 'rounds-spent':
      return state === 'in_review' || state === 'needs_input' ? to('needs_input') : STAY;
    case 'follow-up-settled':
      return state === 'needs_input' ? to('in_review') : STAY;
    case 'pull-failed':
      return facts.pullStep === 'open' ? rest(facts, 'failed', { stoppedAtPull: true }) : STAY;
    default:
      return decideRunEnd(facts, event);
  }
}

function decideRequest(facts: TicketFacts, event: Exclude<PersonEvent, 'decline'>): Decision {
  const { state } = facts;
  switch (event) {
    case 'start':
      return state === 'backlog' ? queue(facts, 'first') : refuse('Only a ticket in the backlog can be started.');
    case 'cancel':
      if (state === 'cancelled') return STAY;
      return { ...end(facts, 'cancelled'), stoppedAtPull: facts.pullStep === 'open' || facts.stoppedAtPull };
    case 'retry':
      if (state !== 'failed' && state !== 'cancelled') {
        return refuse('Only a failed or cancelled ticket can be retried. Reply to it to ask for more work.');
      }
      return facts.stoppedAtPull ? openPull() : queue(facts, 'retry');
    case 'reply':
      return state === 'queued' || state === 'running' ? STAY : queue(facts, 'reply');
    case 'comment':
      if (!facts.hasStarted || facts.asking === 'plan-approval')
        return refuse('It has no work to review yet. Reply to it instead.');
      return state === 'queued' || state === 'running' ? STAY : queue(facts, 'review');
    case 'approve-plan':
      return facts.asking === 'plan-approval' ? queue(facts, 'first') : refuse('It has no plan that awaits approval.');
    case 'approve':
      if (facts.hasFindings && (state === 'needs_input' || state === 'failed')) return queue(facts, 'retry', true);
      return refuse('Only findings that stop a push can be approved, and this ticket has none.');
  }
}

function decideRunEnd(facts: TicketFacts, event: Extract<TicketEvent, `run-${string}`>): Decision {
  switch (event) {
    case 'run-pushed':
      return facts.opensPulls ? openPull() : rest(facts, 'in_review');
    case 'run-unchanged':
      if (facts.hasUnpublished) return facts.opensPulls ? openPull() : rest(facts, 'in_review');
      return rest(facts, 'needs_input');
    case 'run-answered':
      return facts.opensPulls && (facts.hasOpenPull || facts.hasUnpublished) ? openPull() : rest(facts, 'in_review');
    case 'run-needs-person':
      return to('needs_input');
    case 'run-limited':
      // It waits again for the reason that it had.
      return to('queued');
    case 'run-asked':
    case 'run-needs-approval':
      return rest(facts, 'needs_input');
    case 'run-failed':
      return rest(facts, 'failed');
    case 'run-cancelled':
      return end(facts, 'cancelled');
  }
}

function to(state: TicketState, extra?: Partial<Transition>): Transition {
  return { kind: 'change', state, pullStep: null, stoppedAtPull: false, stopRun: false, ...extra };
}

const queue = ({ hasStarted }: TicketFacts, reason: RunReason, publishOnly = false): Transition =>
  to('queued', { nextRun: { reason: hasStarted ? reason : 'first', publishOnly } });

/** The ticket counts as running until its pull request exists, so that whoever waits for it gets the link. */
const openPull = (): Transition => to('running', { pullStep: 'open' });

/** A reply that no run has seen starts one, instead of lying unread. */
const rest = (facts: TicketFacts, state: TicketState, extra?: Partial<Transition>): Transition =>
  facts.hasUndelivered ? queue(facts, 'reply') : to(state, extra);

const end = (facts: TicketFacts, state: TicketState): Transition => to(state, { stopRun: facts.run === 'live' });

const decline = (facts: TicketFacts): Transition => ({
  ...end(facts, 'declined'),
  pullStep: facts.hasOpenPull ? 'close' : null,
});
