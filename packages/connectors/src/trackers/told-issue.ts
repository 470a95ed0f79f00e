import { event } from './shapes.ts';
import type { Issue, IssueComment } from './tracker.ts';

const MOST_EVENTS = 500;

const versionOf = ({ at, editedAt }: IssueComment): number => editedAt ?? at;

export function mergeComments(known: IssueComment[], told: IssueComment[]): IssueComment[] {
  const oldestFirst = [...known, ...told].toSorted((one, other) => versionOf(one) - versionOf(other));
  const latest = new Map(oldestFirst.map((comment) => [comment.id, comment]));
  return [...latest.values()].toSorted((one, other) => one.at - other.at);
}

/** For a tracker that cannot be read. A delivery that comes late or twice adds its events, and undoes nothing. */
export function mergeTold(known: Issue | null, told: Issue): Issue {
  if (!known) return told;
  const [older, newer] = told.updatedAt >= known.updatedAt ? [known, told] : [told, known];
  const history = [...known.history, ...told.history];
  const isEdited = older.title !== newer.title || older.body !== newer.body;
  // The delivery that said who edited it may have been lost.
  if (isEdited && !history.some(({ kind, at }) => kind === 'edited' && at >= older.updatedAt)) {
    history.push(event('touched', null, newer.updatedAt));
  }
  const distinct = new Map(
    history.map((one) => [JSON.stringify([one.kind, one.at, one.values, one.by?.handles]), one]),
  );
  return {
    ...newer,
    comments: mergeComments(known.comments, told.comments),
    history: [...distinct.values()].toSorted((one, other) => one.at - other.at).slice(-MOST_EVENTS),
  };
}
