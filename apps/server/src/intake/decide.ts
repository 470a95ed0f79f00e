import { isSameName } from '@slipway/connectors/trackers/shapes';
import type { Issue, IssueEvent, Person } from '@slipway/connectors/trackers/tracker';
import type { TicketState } from '@slipway/contract/api/tickets';
import type { StartRule } from '@slipway/contract/api/trackers';
import { describeStartRule } from '@slipway/contract/tracker-names';
import { hasEnded, isClosed } from '../tickets/transitions.ts';
import * as approvals from './approval.ts';
import { APPROVE, isEmpty, latest, partsMet, type Trusts } from './approval.ts';

/** What one decision about an issue leaves for the next. */
export interface Memory {
  /** The parts of the start rule by which it is Slipway's, or null while it is not. */
  heldBy: StartRule | null;
  wasClosed: boolean;
  approvedAt: number | null;
  /** Of the title and description that the ticket has. */
  textHash: string | null;
  /** What the issue's comment says is waiting for approval. */
  hold: string | null;
  /** Why it was last refused, so that polling logs that once. */
  refusal: string | null;
}

export const NO_MEMORY: Memory = {
  heldBy: null,
  wasClosed: false,
  approvedAt: null,
  textHash: null,
  hold: null,
  refusal: null,
};

export interface IntakeFacts {
  /** Null if it was deleted. */
  issue: Issue | null;
  textHash: string;
  rule: StartRule;
  trusts: Trusts;
  memory: Memory;
  ticket: { state: TicketState; updatedAt: number } | null;
  /** The state that Slipway last gave the issue. */
  writtenState: string | null;
  /** What was approved before this goes to the backlog, so that connecting a tracker starts no flood of runs. */
  backlogBefore: number;
}

export type Intake = { memory: Memory } & (
  | { kind: 'leave'; reason: string }
  | { kind: 'cancel'; reason: string }
  | { kind: 'refuse' }
  | {
      kind: 'follow';
      files: boolean;
      starts: 'start' | 'retry' | null;
      takesText: boolean;
      by: Person | null;
    }
);

const nameOf = (person: Person | null): string => person?.name ?? 'someone unknown';

/** The only place that decides what an issue does to its ticket. Asked again with its own memory, it does nothing more. */
export function decideIntake(facts: IntakeFacts): Intake {
  const { issue, memory, rule, trusts } = facts;
  if (!issue) return withdraw(facts, 'The issue was deleted, or moved out of sight.', true);
  const isOwnMove = facts.writtenState !== null && isSameName(issue.state, facts.writtenState);
  const hasClosedTicket = facts.ticket !== null && isClosed(facts.ticket.state);
  if (!issue.isOpen && (!isOwnMove || hasClosedTicket)) return withdraw(facts, 'The issue is closed.', true);

  const met = partsMet(rule, issue);
  // An issue leaves the state that started it as work goes on. And a new rule lets go of nothing.
  const kept = memory.heldBy?.state ? memory.heldBy : partsMet(memory.heldBy ?? {}, issue);
  const heldBy = { ...kept, ...met };
  if (isEmpty(heldBy)) {
    const reason = memory.heldBy
      ? `The issue no longer has ${describeStartRule(memory.heldBy)}.`
      : `A ticket is started by ${describeStartRule(rule)}.`;
    return withdraw(facts, reason, false);
  }
  if (issue.isConfidential) {
    const reason = 'The issue is confidential, and a pull request would show its text.';
    return memory.heldBy ? withdraw(facts, reason, false) : refuse(memory, reason);
  }

  const triggers = approvals.triggersOf(issue, met);
  const approval = approvals.findApproval(issue, triggers, trusts);
  if (!memory.heldBy && !approval) {
    return refuse(memory, `It was given ${describeStartRule(met)} by ${untrusted(latest(triggers)?.by ?? null)}`);
  }
  const approvedAt = Math.max(approval?.at ?? 0, (memory.heldBy && memory.approvedAt) ?? 0);
  // A merge may close the issue just before Slipway moves it on to an open state.
  const isReopened = memory.wasClosed && !(isOwnMove && hasClosedTicket);
  const reopening = isReopened ? latest(issue.history.filter(({ kind }) => kind === 'moved')) : undefined;
  if (reopening && reopening.at >= approvedAt && !trusts(reopening.by)) {
    return refuse(memory, `It was reopened by ${untrusted(reopening.by)}`);
  }

  const hasChanged = memory.textHash !== null && approvedAt === memory.approvedAt;
  const isAsApproved = facts.textHash === memory.textHash;
  const edit = isAsApproved ? undefined : approvals.findUnapprovedEdit(issue, { approvedAt, hasChanged }, trusts);
  const hold = edit ? describeHold(edit) : null;
  if (hold && !memory.heldBy) return { kind: 'refuse', memory: { ...memory, hold, refusal: hold } };

  const act = reopening && reopening.at > approvedAt ? reopening : { by: approval?.by ?? null, at: approvedAt };
  const isRenewed = !hold && (!memory.heldBy || approvedAt > (memory.approvedAt ?? 0));
  const textHash = hold ? memory.textHash : facts.textHash;
  return {
    kind: 'follow',
    ...(isRenewed ? decideStart(facts, act.at) : { files: false, starts: null }),
    takesText: textHash !== memory.textHash,
    by: act.by,
    memory: { heldBy, wasClosed: false, approvedAt, textHash, hold, refusal: hold },
  };
}

function decideStart({ ticket, backlogBefore }: IntakeFacts, at: number) {
  const starts = at < backlogBefore ? null : ('start' as const);
  // An issue that is wanted again after its merge is new work.
  if (!ticket || (isClosed(ticket.state) && at > ticket.updatedAt)) return { files: true, starts };
  if (ticket.state === 'backlog') return { files: false, starts };
  const hasStopped = ticket.state === 'failed' || ticket.state === 'cancelled';
  return { files: false, starts: hasStopped && starts ? ('retry' as const) : null };
}

function withdraw({ memory, ticket }: IntakeFacts, reason: string, isClosing: boolean): Intake {
  const kind = memory.heldBy && ticket && !hasEnded(ticket.state) ? 'cancel' : 'leave';
  const wasClosed = isClosing || memory.wasClosed;
  return { kind, reason, memory: { ...memory, heldBy: null, wasClosed, hold: null, refusal: null } };
}

const refuse = (memory: Memory, refusal: string): Intake => ({
  kind: 'refuse',
  memory: { ...memory, hold: null, refusal },
});

function untrusted(person: Person | null): string {
  const listing = person?.handles[0]
    ? `, or add ${person.handles.join(' or ')} to the project's \`trusted\` and replay this`
    : '';
  return `${nameOf(person)}, who is not trusted. A trusted person can comment ${APPROVE}${listing}.`;
}

const describeHold = ({ kind, by }: Pick<IssueEvent, 'kind' | 'by'>): string =>
  `Since it was approved, this issue ${kind === 'edited' ? 'has' : 'may have'} been edited by ${nameOf(by)}. ` +
  `Its text reaches the agent once a trusted person has read it and commented: ${APPROVE}`;
