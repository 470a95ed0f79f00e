import { LinearWebhookClient } from '@linear/sdk/webhooks';
import { z } from 'zod';
import { anyList, anyText, namesIn } from './shapes.ts';
import type { IssueMarks, WebhookFormat } from './tracker.ts';

export const stateSchema = z.object({ name: z.string(), type: z.string() });
export const isOpenState = ({ type }: { type: string }): boolean =>
  !['completed', 'canceled', 'duplicate'].includes(type);

export const assigneeSchema = z.object({ id: z.string(), name: z.string(), email: z.string().optional() }).nullish();
type Assignee = z.infer<typeof assigneeSchema>;

/** A name will do here: it says whose issues are meant, not who is trusted. */
export const handlesOf = (...people: Assignee[]): string[] =>
  namesIn(...people.flatMap((one) => [one?.id, one?.name, one?.email]));

export const marksOf = (issue: {
  labels: { name: string }[];
  state: z.infer<typeof stateSchema>;
  assignee?: Assignee;
  delegate?: Assignee;
}): IssueMarks => ({
  labels: issue.labels.map(({ name }) => name),
  assignees: handlesOf(issue.assignee, issue.delegate),
  state: issue.state.name,
  isOpen: isOpenState(issue.state),
});

const envelopeSchema = z.object({ type: z.string(), url: anyText, data: z.unknown().optional() });
const issueSchema = z.object({
  id: z.string(),
  number: z.number(),
  title: z.string(),
  team: z.object({ key: z.string() }),
  labels: anyList(z.object({ name: z.string() })),
  state: stateSchema,
  assignee: assigneeSchema,
  delegate: assigneeSchema,
});
const commentSchema = z.object({ body: anyText, issue: z.object({ id: z.string(), title: z.string() }).nullish() });

export const linearWebhook: WebhookFormat = {
  verify(body, headers, secret) {
    try {
      const client = new LinearWebhookClient(secret);
      const signature = String(headers['linear-signature']);
      // Nothing is parsed before it is known to come from Linear.
      client.verify(body, signature);
      const payload = body.toString();
      const { webhookTimestamp } = z.object({ webhookTimestamp: z.number().positive() }).parse(JSON.parse(payload));
      return client.verify(body, signature, webhookTimestamp) ? payload : undefined;
    } catch {
      return undefined;
    }
  },
  idHeaders: ['linear-delivery'],
  eventHeader: 'linear-event',
  read(payload) {
    const { type, url, data } = envelopeSchema.parse(payload);
    if (type === 'Issue') {
      const issue = issueSchema.parse(data);
      const { id, title, team } = issue;
      return { id, key: `${team.key}-${issue.number}`, title, scope: team.key, marks: marksOf(issue), comment: null };
    }
    if (type !== 'Comment') return null;
    const { body, issue } = commentSchema.parse(data);
    const [, key = null, scope = null] = /\/issue\/((\w+)-\d+)/.exec(url) ?? [];
    return issue ? { ...issue, key, scope, marks: null, comment: body } : null;
  },
};
