import { z } from 'zod';
import { limits } from '../limits.ts';
import { nameSchema } from '../names.ts';
import { problemSchema } from '../problem.ts';

export const noticeEventSchema = z.enum(['needs_you', 'ready_for_review', 'failed']);
export type NoticeEvent = z.infer<typeof noticeEventSchema>;

export const destinationKindSchema = z.enum(['webhook', 'slack']);
export type DestinationKind = z.infer<typeof destinationKindSchema>;

export const notificationSchema = z.object({
  id: z.int(),
  event: z.enum([...noticeEventSchema.options, 'test']),
  ticket: z.string().nullable(),
  state: z.enum(['pending', 'sent', 'failed']),
  attempts: z.int(),
  createdAt: z.iso.datetime(),
  /** Its next attempt, while it is pending. */
  dueAt: z.iso.datetime().nullable(),
  /** Why the last attempt failed. */
  problem: problemSchema.nullable(),
});
export type Notification = z.infer<typeof notificationSchema>;

export const destinationSchema = z.object({
  name: z.string(),
  kind: destinationKindSchema,
  /** The rest of the address is a credential, and is never read back. */
  host: z.string(),
  events: z.array(noticeEventSchema),
  /** Null means all. */
  project: z.string().nullable(),
  /** A paused destination hears of no new changes, and what it is still owed waits. */
  paused: z.boolean(),
  pending: z.int(),
  /** The newest that has been tried. */
  latest: notificationSchema.nullable(),
});
export type Destination = z.infer<typeof destinationSchema>;

/** Only the reply that makes a webhook's signing secret has it. */
const withSecretSchema = destinationSchema.extend({ secret: z.string().nullable() });

const params = z.object({ name: z.string().max(100) });
const url = z.url({ protocol: /^https?$/, error: 'Expected an https address' }).max(limits.destinationUrlCharacters);
const events = z.array(noticeEventSchema).min(1, 'Expected at least one event').max(10);
const id = z.coerce
  .number<number | string>()
  .int()
  .min(0)
  .max(2 ** 31 - 1);

export const notificationRoutes = {
  'GET /destinations': {
    summary: 'List the webhooks and Slack channels that hear about tickets',
    role: 'admin',
    response: z.array(destinationSchema),
  },
  'POST /destinations': {
    summary: "Add an outgoing webhook, or the address of a Slack channel's incoming webhook",
    role: 'admin',
    audit: ['kind', 'events', 'project'],
    status: 201,
    body: z.strictObject({
      name: nameSchema,
      kind: destinationKindSchema,
      url,
      events: events.default(noticeEventSchema.options),
      project: z.string().optional(),
    }),
    response: withSecretSchema,
  },
  'PATCH /destinations/:name': {
    summary: 'Change or pause a destination, or replace its signing secret. A null project means all',
    role: 'admin',
    audit: ['events', 'project', 'paused', 'newSecret'],
    params,
    body: z
      .strictObject({ url, events, project: z.string().nullable(), paused: z.boolean(), newSecret: z.boolean() })
      .partial(),
    response: withSecretSchema,
  },
  'DELETE /destinations/:name': {
    summary: 'Remove a destination, with its log and what it is still owed',
    role: 'admin',
    params,
    response: z.object({ name: z.string() }),
  },
  'POST /destinations/:name/test': {
    summary: 'Send a test message now, once, and say how it went',
    role: 'admin',
    params,
    response: notificationSchema,
  },
  'GET /destinations/:name/notifications': {
    summary: "List a destination's notifications of the last 30 days, newest first. `before` is an id",
    role: 'admin',
    params,
    query: z.object({ limit: z.coerce.number<number>().int().min(1).max(200).default(20), before: id.optional() }),
    response: z.array(notificationSchema),
  },
  'POST /destinations/:name/notifications/:id/resend': {
    summary: 'Try a notification again now, once, and say how it went',
    role: 'admin',
    params: params.extend({ id }),
    response: notificationSchema,
  },
} as const;
