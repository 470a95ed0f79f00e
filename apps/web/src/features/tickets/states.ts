import { agentTitleOf } from '@slipway/contract/agent-choice';
import type { Priority, TicketState } from '@slipway/contract/api/tickets';
import type { RunReason } from '@slipway/contract/work';

export interface Column {
  id: string;
  name: string;
  states: [TicketState, ...TicketState[]];
  whenEmpty: string;
  /** By default, the one that was filed last comes first. */
  order?: 'changed';
}

export const needsYou: Column = {
  id: 'needs-you',
  name: 'Needs you',
  states: ['needs_input', 'failed'],
  whenEmpty: 'Nothing needs you',
};

export const columns: Column[] = [
  { id: 'backlog', name: 'Backlog', states: ['backlog'], whenEmpty: 'Tickets saved for later' },
  { id: 'queued', name: 'Queued', states: ['queued'], whenEmpty: 'Nothing waits for a slot' },
  { id: 'working', name: 'Working', states: ['running'], whenEmpty: 'No agent is working' },
  needsYou,
  { id: 'review', name: 'In review', states: ['in_review'], whenEmpty: 'Nothing to review' },
  {
    id: 'done',
    name: 'Done',
    states: ['merged', 'declined', 'cancelled'],
    whenEmpty: 'Merged, declined and cancelled tickets',
    order: 'changed',
  },
];

export const stateLabels: Record<TicketState, string> = {
  backlog: 'Backlog',
  queued: 'Queued',
  running: 'Working',
  needs_input: 'Needs you',
  in_review: 'In review',
  failed: 'Failed',
  merged: 'Merged',
  declined: 'Declined',
  cancelled: 'Cancelled',
};

export const priorityLabels: Record<Priority, string> = {
  urgent: 'Urgent',
  high: 'High',
  normal: 'Normal',
  low: 'Low',
};

export const reasonLabels: Record<RunReason, string> = {
  first: 'First run',
  reply: 'Reply',
  review: 'Review',
  checks: 'Failed checks',
  conflict: 'Conflict',
  retry: 'Retry',
};

export type TicketAction = 'start' | 'retry' | 'cancel' | 'decline';

/** What is worth offering. The server decides what is allowed. */
export const actionsByState: Record<TicketState, TicketAction[]> = {
  backlog: ['decline', 'start'],
  queued: ['cancel'],
  running: ['cancel'],
  needs_input: ['decline'],
  in_review: ['decline'],
  failed: ['decline', 'retry'],
  merged: [],
  declined: [],
  cancelled: ['decline', 'retry'],
};

export const canAssign = (state: TicketState): boolean => ['backlog', 'queued', 'failed', 'cancelled'].includes(state);

/** Undefined where a ticket takes no reply. */
export const replyHints: Partial<Record<TicketState, string>> = {
  backlog: 'Start it with a message…',
  queued: 'Add a message for the agent…',
  running: 'Steer the agent while it works…',
  needs_input: 'Answer the agent…',
  in_review: 'Ask the agent for a change…',
  failed: 'Say what to do differently…',
  cancelled: 'Say how to go on…',
};

export function agentLabel(agent: string | object | null): string {
  if (!agent) return 'Default agent';
  return agentTitleOf(typeof agent === 'string' ? agent : Object.keys(agent).join());
}
