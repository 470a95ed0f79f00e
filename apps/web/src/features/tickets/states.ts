import { agentTitleOf } from '@slipway/contract/agent-choice';
import type { Priority, TicketState } from '@slipway/contract/api/tickets';

export interface Column {
  name: string;
  states: [TicketState, ...TicketState[]];
  whenEmpty: string;
}

export const columns: Column[] = [
  { name: 'Backlog', states: ['backlog'], whenEmpty: 'Tickets saved for later' },
  { name: 'Queued', states: ['queued'], whenEmpty: 'Nothing waits for a slot' },
  { name: 'Working', states: ['running'], whenEmpty: 'No agent is working' },
  { name: 'Needs you', states: ['needs_input', 'failed'], whenEmpty: 'Nothing needs you' },
  { name: 'In review', states: ['in_review'], whenEmpty: 'Nothing to review' },
  { name: 'Done', states: ['merged', 'declined', 'cancelled'], whenEmpty: 'Merged, declined and cancelled tickets' },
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

/** Undefined where a ticket takes no reply. */
export const replyHints: Partial<Record<TicketState, string>> = {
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
