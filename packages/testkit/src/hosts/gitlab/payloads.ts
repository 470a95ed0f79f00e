import { timeOf } from '../forge.ts';
import type { JsonObject } from '../github/description.ts';
import { branchesOf, hasConflict, type FakeComment, type FakePullRequest } from '../pulls.ts';
import type { GitLabCall } from './operations.ts';

export const isDraftTitle = (title: string): boolean => /^\s*(draft:|\[draft\]|\(draft\))/i.test(title);

const VERDICT_NOTES: Record<string, string> = {
  APPROVED: 'approved this merge request',
  CHANGES_REQUESTED: 'requested changes',
};

const noteOf = (comment: FakeComment, fields?: JsonObject) => ({
  id: comment.id,
  body: comment.body,
  author: { username: comment.author },
  created_at: timeOf(comment),
  system: false,
  internal: false,
  ...fields,
});

export function discussionsOf({ reviews, threads, comments }: FakePullRequest) {
  const submitted = reviews.filter(({ verdict }) => verdict !== 'PENDING');
  const verdicts = submitted.flatMap((review) => {
    const body = VERDICT_NOTES[review.verdict];
    return body ? [[noteOf({ ...review, id: -review.id }, { body, system: true, created_at: timeOf(review) })]] : [];
  });
  // A review's summary is an ordinary note.
  const alone = [...submitted.filter(({ body }) => body), ...comments].map((comment) => [noteOf(comment)]);
  const onLines = threads
    .filter((thread) => submitted.some(({ id }) => id === thread.comments[0]?.review))
    .map(({ path, line, resolved, comments: notes }) => {
      const position = { position_type: 'text', old_path: path, new_path: path, old_line: null, new_line: line };
      return notes.map((note) => noteOf(note, { position, resolved }));
    });
  return [...verdicts, ...alone, ...onLines]
    .map((notes) => ({ id: String(notes[0]?.id.toString(16)), notes, at: String(notes[0]?.created_at) }))
    .sort((a, b) => a.at.localeCompare(b.at));
}

export function pipelineOf({ forge, url }: GitLabCall, sha: string, ref: string): JsonObject | null {
  const conclusions = forge.checks.filter(({ commit }) => commit === sha).map(({ conclusion }) => conclusion);
  if (conclusions.length === 0) return null;
  const worst = ([null, 'failure', 'cancelled'] as const).findIndex((word) => conclusions.includes(word));
  const id = Number.parseInt(sha.slice(0, 8), 16);
  const status = ['running', 'failed', 'canceled'][worst] ?? 'success';
  return { id, sha, ref, status, web_url: `${url.origin}/-/pipelines/${id}` };
}

/** As in a list: with no pipeline, and not checked for conflicts. */
export function mergeRequestOf({ repository }: GitLabCall, pull: FakePullRequest): JsonObject {
  const notes = discussionsOf(pull).flatMap((discussion) => discussion.notes);
  return {
    id: pull.number + 1000,
    iid: pull.number,
    web_url: pull.url,
    title: pull.title,
    description: pull.body,
    draft: isDraftTitle(pull.title),
    state: pull.state === 'open' ? 'opened' : pull.state,
    sha: pull.head,
    source_branch: pull.branch,
    target_branch: pull.target,
    source_project_id: repository.id,
    target_project_id: repository.id,
    merge_status: 'unchecked',
    user_notes_count: notes.filter(({ system }) => !system).length,
    updated_at: ['2024-01-01T00:00:00.000Z', ...notes.map((note) => note.created_at)].sort().at(-1),
  };
}

export async function wholeMergeRequestOf(call: GitLabCall, pull: FakePullRequest): Promise<JsonObject> {
  const target = (await branchesOf(call.repository)).get(pull.target);
  const conflicts = !target || (await hasConflict(call.repository, target, pull.head));
  return {
    ...mergeRequestOf(call, pull),
    merge_status: conflicts ? 'cannot_be_merged' : 'can_be_merged',
    head_pipeline: pipelineOf(call, pull.head, pull.branch),
  };
}
