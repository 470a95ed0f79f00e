// Who started an issue, and whether its text is still what they approved. All of it is read off the issue's history,
// so the answer is the same whichever webhooks arrived, and in whatever order.
import { hasName, isSameName } from '@slipway/connectors/trackers/shapes';
import type { Issue, IssueEvent, IssueMarks, Person } from '@slipway/connectors/trackers/tracker';
import type { StartRule } from '@slipway/contract/api/trackers';

export type Trusts = (person: Person | null) => boolean;
export type Act = Pick<IssueEvent, 'by' | 'at'>;

export const APPROVE = '/slipway approve';

/** Editors that keep the slash for themselves may drop it, or set the words as code. */
export const isApproval = (body: string): boolean => /^[\s`\\]*\/?slipway approve[\s`.!]*$/i.test(body);

/** The parts of the rule that hold. */
export function partsMet({ label, assignee, state, all }: StartRule, marks: IssueMarks): StartRule {
  return {
    ...(label && hasName(marks.labels, label) && { label }),
    ...(assignee && hasName(marks.assignees, assignee) && { assignee }),
    ...(state && isSameName(marks.state, state) && { state }),
    ...(all && { all }),
  };
}

export const isEmpty = (rule: StartRule): boolean => Object.keys(rule).length === 0;
export const isWanted = (rule: StartRule, marks: IssueMarks): boolean =>
  marks.isOpen && !isEmpty(partsMet(rule, marks));

export const latest = <One extends Act>(acts: readonly One[]): One | undefined =>
  acts.reduce<One | undefined>((last, act) => (last && last.at > act.at ? last : act), undefined);

/** For each part of the rule that holds, the last event that made it so. */
export function triggersOf(issue: Issue, { label, assignee, state, all }: StartRule): IssueEvent[] {
  const last = (kind: IssueEvent['kind'], value?: string) =>
    latest(issue.history.filter((one) => one.kind === kind && (!value || hasName(one.values, value))));
  const triggers = [
    label && last('labelled', label),
    assignee && last('assigned', assignee),
    state && last('moved', state),
    all && last('created'),
  ];
  return triggers.filter((one) => typeof one === 'object');
}

/** The last trigger by a trusted person, or their approving comment after a trigger. */
export function findApproval(issue: Issue, triggers: readonly Act[], trusts: Trusts): Act | undefined {
  const firstAt = Math.min(...triggers.map(({ at }) => at));
  const comments = issue.comments
    .filter(({ body, writers, at }) => isApproval(body) && writers.every(trusts) && (!triggers[0] || at >= firstAt))
    .map(({ writers, at }) => ({ by: writers[0] ?? null, at }));
  return latest([...triggers.filter(({ by }) => trusts(by)), ...comments]);
}

/** An approval is itself a touch, which the tracker may date a moment later. */
const SAME_ACT_MS = 1000;

/**
 * A later edit by a member does not make up for a stranger's: they may not have read what it changed. `hasChanged` says
 * that the text is known to differ from the approved one, so that somebody must answer for it.
 */
export function findUnapprovedEdit(
  issue: Issue,
  { approvedAt, hasChanged }: { approvedAt: number; hasChanged: boolean },
  trusts: Trusts,
): Pick<IssueEvent, 'kind' | 'by'> | undefined {
  const edits = issue.history.filter(({ kind, at }) => {
    if (kind === 'touched' && !hasChanged) return at > approvedAt + SAME_ACT_MS;
    // One in the same second may have come after it.
    return (kind === 'edited' || kind === 'touched') && at >= approvedAt;
  });
  return hasChanged && edits.length === 0 ? { kind: 'edited', by: null } : edits.find(({ by }) => !trusts(by));
}
