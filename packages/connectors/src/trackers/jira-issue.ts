// An issue as Jira's API and its webhooks both give it, on Cloud and on Data Center.
import { z } from 'zod';
import { adfToMarkdown } from './adf.ts';
import { anyId, anyList, event, namesIn, priorityOf, time } from './shapes.ts';
import type { Issue, IssueBlocker, IssueComment, IssueEvent, IssueMarks, Person } from './tracker.ts';
import { wikiToMarkdown } from './wiki.ts';

const optionalText = z
  .string()
  .nullish()
  .transform((text) => text ?? undefined);

/** Cloud knows people by `accountId`, and Data Center by `name` and `key`. */
export const who = z
  .object({
    accountId: optionalText,
    name: optionalText,
    key: optionalText,
    emailAddress: optionalText,
    displayName: optionalText,
    accountType: optionalText,
  })
  .nullish()
  .transform((user): Person | null => {
    if (!user) return null;
    const handles = namesIn(user.accountId, user.name, user.key, user.emailAddress);
    // Data Center does not tell a service desk's customers from the staff, so nobody there counts as a member.
    return { name: user.displayName ?? handles[0] ?? 'someone', handles, isMember: user.accountType === 'atlassian' };
  });

const richText = z
  .union([z.string().transform(wikiToMarkdown), z.looseObject({}).transform(adfToMarkdown)])
  .nullish()
  .transform((text) => text ?? '');

const statusSchema = z.object({ name: z.string(), statusCategory: z.object({ key: z.string() }).optional() });
const isOpenStatus = (status: z.infer<typeof statusSchema>): boolean => status.statusCategory?.key !== 'done';

/** Whether a resolution, or a status that ends an issue, says that its work was not done. Each site names its own. */
export const saysDropped = (name: string): boolean =>
  /\b(won['’]?t|will not|not planned|duplicate|cancell?ed|declined|rejected)\b/i.test(name);

export const commentSchema = z.object({
  id: anyId,
  body: richText,
  author: who,
  updateAuthor: who,
  created: time,
  updated: time,
  visibility: z.unknown().optional(),
  /** False for a service desk's internal note. */
  jsdPublic: z.boolean().nullish(),
});

export const listedSchema = z.object({
  id: anyId,
  key: z.string(),
  fields: z.object({ labels: anyList(z.string()), assignee: who, status: statusSchema, updated: time }),
});

export const issueSchema = listedSchema.extend({
  self: z.string(),
  fields: listedSchema.shape.fields.extend({
    summary: z.string(),
    description: richText,
    priority: z.object({ name: z.string() }).nullish(),
    creator: who,
    created: time,
    issuelinks: anyList(
      z.object({
        type: z.object({ name: z.string(), inward: z.string() }),
        inwardIssue: z
          .object({ key: z.string(), fields: z.object({ summary: z.string(), status: statusSchema }) })
          .optional(),
      }),
    ),
  }),
});
export type JiraIssue = z.infer<typeof issueSchema>;
export const ISSUE_FIELDS = Object.keys(issueSchema.shape.fields.shape);

/** Read as records, since a missing `toString` would otherwise be found on the prototype. */
export const changesSchema = z.array(
  z.record(z.string(), z.unknown()).transform((item) => {
    const own = (name: string): string => (typeof item[name] === 'string' ? item[name] : '');
    const ids = [own('to'), own('tmpToAccountId')].filter(Boolean);
    return { field: (own('fieldId') || own('field')).toLowerCase(), from: own('fromString'), to: own('toString'), ids };
  }),
);
type Changes = z.infer<typeof changesSchema>;

/** A display name will do here: it says whose issues are meant, not who is trusted. */
const assigneesOf = (person: Person | null): string[] => (person ? [...person.handles, person.name] : []);

export const marksOf = ({ fields }: z.infer<typeof listedSchema>): IssueMarks => ({
  labels: fields.labels,
  assignees: assigneesOf(fields.assignee),
  state: fields.status.name,
  isOpen: isOpenStatus(fields.status),
});

export function eventsOf({ fields }: JiraIssue, changes: Changes, by: Person | null, at: number): IssueEvent[] {
  return changes.flatMap(({ field, from, to, ids }) => {
    if (field === 'summary' || field === 'description') return [event('edited', by, at)];
    if (field === 'status') return [event('moved', by, at, to)];
    if (field === 'assignee') {
      const isPresent = ids.some((id) => fields.assignee?.handles.includes(id));
      return [event('assigned', by, at, ...(isPresent ? assigneesOf(fields.assignee) : ids))];
    }
    if (field !== 'labels') return [];
    // A label holds no space, and a change lists all that there were and all that there are.
    const added = to.split(' ').filter((label) => label && !from.split(' ').includes(label));
    return added.map((label) => event('labelled', by, at, label));
  });
}

export const toComments = (comments: z.infer<typeof commentSchema>[], ownHandle?: string): IssueComment[] =>
  comments
    .filter(({ visibility, jsdPublic }) => !visibility && jsdPublic !== false)
    .map(({ id, body, author, updateAuthor, created, updated }) => ({
      id,
      body,
      at: created,
      writers: updated > created ? [author, updateAuthor] : [author],
      editedAt: updated > created ? updated : null,
      isFromOwnAccount: ownHandle !== undefined && author?.handles[0] === ownHandle,
    }));

export function toIssue(issue: JiraIssue, site: string): Omit<Issue, 'comments' | 'history'> {
  const { id, key, fields } = issue;
  const urlOf = (one: string): string => `${site}/browse/${one}`;
  const blockers = fields.issuelinks.flatMap(({ type, inwardIssue: other }): IssueBlocker[] => {
    if (!other || !(/^blocks$/i.test(type.name) || /blocked by/i.test(type.inward))) return [];
    const end = saysDropped(other.fields.status.name) ? 'dropped' : 'done';
    const status = isOpenStatus(other.fields.status) ? 'open' : end;
    return [{ key: other.key, title: other.fields.summary, url: urlOf(other.key), status }];
  });
  return {
    id,
    key,
    url: urlOf(key),
    title: fields.summary,
    body: fields.description,
    blockers,
    ...marksOf(issue),
    priority: priorityOf(namesIn(fields.priority?.name)),
    updatedAt: fields.updated,
  };
}
