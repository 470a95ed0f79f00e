// A code host's issue is only open or closed, so every other state in a mapping is a label.
import { hasName, isSameName } from './shapes.ts';
import type { IssueMarks } from './tracker.ts';

export const CLOSED = 'closed';
export const isLabel = (state: string): boolean => !isSameName(state, CLOSED);

/** What brings an issue to `state`. `others` are the mapping's states, whose labels come off. */
export const planState = (
  { labels, isOpen }: Pick<IssueMarks, 'labels' | 'isOpen'>,
  state: string,
  others: readonly string[],
): { remove: string[]; mustAdd: boolean; mustClose: boolean } => ({
  remove: labels.filter((label) => hasName(others, label) && !isSameName(label, state)),
  mustAdd: isLabel(state) && !hasName(labels, state),
  mustClose: !isLabel(state) && isOpen,
});
