// Whoever has the secret speaks for the team, so everything in a delivery is trusted.
import { prioritySchema } from '@slipway/contract/api/tickets';
import { limits } from '@slipway/contract/limits';
import { z } from 'zod';
import { anyId, anyList, anyText, event, hasName, time } from './shapes.ts';
import { verifyHeader } from './signatures.ts';
import { mergeTold } from './told-issue.ts';
import type { Issue, IssueEvent, Person, WebhookFormat } from './tracker.ts';

const SENDER: Person = { name: 'the sender', handles: [] };

const key = anyId.pipe(z.string().trim().min(1).max(255));
const url = z
  .url({ protocol: /^https?$/ })
  .nullable()
  .default(null);
const atMost = <Item>(most: number, item: z.ZodType<Item>) =>
  anyList(item).refine(({ length }) => length <= most, `Expected at most ${most}`);
const names = atMost(limits.labelsPerTicket, z.string());
const moment = z.iso.datetime({ offset: true, error: 'Expected a time such as 2027-01-31T09:30:00Z' }).pipe(time);

const payloadSchema = z.strictObject({
  key,
  title: z.string().trim().min(1),
  updatedAt: moment,
  body: anyText,
  url,
  closed: z.boolean().default(false),
  priority: prioritySchema.default('normal'),
  labels: names,
  assignees: names,
  state: anyText,
  comments: atMost(
    limits.commentsPerDelivery,
    z.strictObject({ id: key, body: z.string(), author: z.string().max(100).optional() }),
  ),
  blockedBy: z
    .array(z.strictObject({ key, title: anyText, url, status: z.enum(['open', 'done', 'dropped']).default('open') }))
    .max(limits.blockersPerTicket)
    .default([]),
});

/** A delivery holds the whole issue, so its events are how that differs from what was known. */
function eventsBetween(known: Issue | null, told: Issue): IssueEvent[] {
  const at = told.updatedAt;
  if (known && at < known.updatedAt) return [event('edited', SENDER, at)];
  const gained = (field: 'labels' | 'assignees') => told[field].filter((name) => !hasName(known?.[field] ?? [], name));
  const isMoved = known?.state !== told.state || known.isOpen !== told.isOpen;
  return [
    ...(known ? [] : [event('created', SENDER, at)]),
    ...gained('labels').map((label) => event('labelled', SENDER, at, label)),
    ...gained('assignees').map((assignee) => event('assigned', SENDER, at, assignee)),
    ...(isMoved ? [event('moved', SENDER, at, told.state)] : []),
    ...(known && (known.title !== told.title || known.body !== told.body) ? [event('edited', SENDER, at)] : []),
  ];
}

export const genericWebhook: WebhookFormat = {
  verify: verifyHeader('x-slipway-signature'),
  idHeaders: [],
  read(payload) {
    const { closed, blockedBy, comments, ...fields } = payloadSchema.parse(payload);
    const told: Issue = {
      ...fields,
      id: fields.key,
      isOpen: !closed,
      blockers: blockedBy,
      history: [],
      comments: comments.map(({ id, body, author = SENDER.name }) => ({
        id,
        body,
        at: fields.updatedAt,
        editedAt: null,
        isFromOwnAccount: false,
        writers: [{ ...SENDER, name: author }],
      })),
    };
    return {
      id: told.id,
      key: told.key,
      title: told.title,
      scope: null,
      marks: told,
      comment: null,
      tell: (known) => mergeTold(known, { ...told, history: eventsBetween(known, told) }),
    };
  },
};
