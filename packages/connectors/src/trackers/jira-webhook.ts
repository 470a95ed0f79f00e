import { z } from 'zod';
import * as jira from './jira-issue.ts';
import { anyId, anyList, withCreation } from './shapes.ts';
import { verifyHeader } from './signatures.ts';
import { mergeComments, mergeTold } from './told-issue.ts';
import type { IssueNotice, WebhookFormat } from './tracker.ts';

const scopeOf = (key: string): string => key.replace(/-\d+$/, '');

/** Data Center sends no issue with a comment, and Cloud only a part of it. */
const commentHookSchema = z.object({
  comment: jira.commentSchema.extend({ self: z.string() }),
  issue: z.object({ id: anyId, key: z.string(), fields: z.object({ summary: z.string() }) }).optional(),
});

function readComment(payload: unknown): IssueNotice | null {
  const { comment, issue } = commentHookSchema.parse(payload);
  const id = issue?.id ?? /\/issue\/(\d+)\/comment\//.exec(comment.self)?.[1];
  if (id === undefined) return null;
  return {
    id,
    key: issue?.key ?? null,
    title: issue?.fields.summary ?? null,
    scope: issue ? scopeOf(issue.key) : null,
    marks: null,
    comment: comment.body,
    tell: (known) => known && { ...known, comments: mergeComments(known.comments, jira.toComments([comment])) },
  };
}

const issueHookSchema = z.object({
  user: jira.who,
  issue: jira.issueSchema.extend({
    fields: jira.issueSchema.shape.fields.extend({
      comment: z.object({ comments: anyList(jira.commentSchema) }).nullish(),
    }),
  }),
  changelog: z.object({ items: jira.changesSchema }).nullish(),
  comment: jira.commentSchema.optional(),
});

function readIssue(payload: unknown, name: string): IssueNotice {
  const { user, issue, changelog, comment } = issueHookSchema.parse(payload);
  const { fields } = issue;
  const plain = jira.toIssue(issue, issue.self.replace(/\/rest\/.*/, ''));
  const history =
    name === 'jira:issue_created'
      ? withCreation({ ...plain, history: [] }, user ?? fields.creator, fields.created)
      : jira.eventsOf(issue, changelog?.items ?? [], user, fields.updated);
  const comments = mergeComments(
    jira.toComments(fields.comment?.comments ?? []),
    jira.toComments(comment ? [comment] : []),
  );
  const told = { ...plain, history, comments, isOpen: plain.isOpen && name !== 'jira:issue_deleted' };
  return {
    id: issue.id,
    key: issue.key,
    title: fields.summary,
    scope: scopeOf(issue.key),
    marks: jira.marksOf(issue),
    // The same delivery may tell of a change as well.
    comment: history.length === 0 ? (comment?.body ?? null) : null,
    tell: (known) => mergeTold(known, told),
  };
}

export const jiraWebhook: WebhookFormat = {
  verify: verifyHeader('x-hub-signature'),
  idHeaders: ['x-atlassian-webhook-identifier'],
  read(payload) {
    const { webhookEvent: name } = z.object({ webhookEvent: z.string() }).parse(payload);
    if (name === 'comment_created' || name === 'comment_updated') return readComment(payload);
    return /^jira:issue_(created|updated|deleted)$/.test(name) ? readIssue(payload, name) : null;
  },
};
