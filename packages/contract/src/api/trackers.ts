import { z } from 'zod';
import { problemSchema } from '../problem.ts';
import { TRACKER_KINDS } from '../tracker-names.ts';
import { connectionCheckSchema } from './projects.ts';
import { ticketStateSchema } from './tickets.ts';

const trackerKindSchema = z.enum(TRACKER_KINDS);

const name = z.string().trim().min(1).max(255);

/** An open issue starts a ticket if any one of these holds. With none, only pull requests' webhooks count. */
const startRuleSchema = z.strictObject({ label: name, assignee: name, state: name, all: z.boolean() }).partial();
export type StartRule = z.infer<typeof startRuleSchema>;

const settingsShape = {
  /** The API's address, or Jira's site. Null takes the project's code host, or the service's public address. */
  url: z
    .url({ protocol: /^https?$/, error: 'Expected an address that begins with https://' })
    .max(2048)
    .refine((url) => !/^[^/]*\/\/[^/]*@/.test(url), 'Give the token apart from the address')
    .nullable(),
  /** A repository, a Linear team's key or a Jira project's key. Null takes the project's repository. */
  scope: z
    .string()
    .trim()
    .regex(/^\w[\w.+/-]{0,254}$/, 'Expected a repository such as acme/shop, or a key such as ENG')
    .nullable(),
  /** For Jira Cloud, the account that the token belongs to. */
  email: z.email().max(320).nullable(),
  start: startRuleSchema,
  /** From a ticket's state to the issue's. On a code host that is `closed` or a label. */
  states: z.partialRecord(ticketStateSchema.exclude(['backlog']), name),
  /** 0 leaves it to webhooks. */
  pollSeconds: z.int().min(0).max(86_400),
  /** Trusts every full member of the Linear workspace or the Jira site, besides the project's list. */
  trustMembers: z.boolean(),
};
const trackerSettingsSchema = z.object(settingsShape);
export type TrackerSettings = z.infer<typeof trackerSettingsSchema>;

const trackerSchema = trackerSettingsSchema.extend({
  project: z.string(),
  kind: trackerKindSchema,
  hasToken: z.boolean(),
  webhookUrl: z.string(),
  /** Who owns the tickets that come from it. */
  owner: z.string(),
  polledAt: z.iso.datetime().nullable(),
  /** Why it cannot be read now. Its tickets stay as they were last seen. */
  stale: problemSchema.nullable(),
  /** When a webhook last failed its verification. */
  refusedAt: z.iso.datetime().nullable(),
  /** Issues whose comment or state could not be written. */
  unwritten: z.array(z.object({ issue: z.string(), problem: problemSchema })),
});
export type Tracker = z.infer<typeof trackerSchema>;

export const deliveryOutcomeSchema = z.enum([
  'waiting',
  'started',
  'filed',
  'updated',
  'cancelled',
  'refused',
  'hinted',
  'unchanged',
  'ignored',
  'failed',
]);
export type DeliveryOutcome = z.infer<typeof deliveryOutcomeSchema>;

const deliverySchema = z.object({
  id: z.int(),
  source: z.enum(['webhook', 'poll']),
  event: z.string(),
  receivedAt: z.iso.datetime(),
  /** How often it arrived. It is handled once. */
  copies: z.int(),
  outcome: deliveryOutcomeSchema,
  detail: z.string(),
  issue: z.string().nullable(),
  ticket: z.string().nullable(),
});
export type Delivery = z.infer<typeof deliverySchema>;

const params = z.object({ name: z.string(), kind: trackerKindSchema });
const deliveryId = z.coerce.number<number | string>().int().min(1).max(2_147_483_647);
const deliveryParams = params.extend({ id: deliveryId });
const credential = (least: number, what: string) =>
  z
    .string()
    .trim()
    .regex(new RegExp(`^[!-~]{${least},4096}$`), `Expected ${what}, with no spaces`);

export const trackerRoutes = {
  'GET /trackers': {
    summary: 'List the trackers of all projects, or of one',
    role: 'viewer',
    query: z.object({ project: z.string().optional() }),
    response: z.array(trackerSchema),
  },
  'PUT /projects/:name/trackers/:kind': {
    summary: 'Connect a tracker, or change the given fields of one',
    role: 'admin',
    audit: ['scope', 'start', 'states', 'trustMembers'],
    params,
    body: z
      .strictObject({
        ...settingsShape,
        token: credential(1, 'a token').nullable(),
        /** What webhooks are signed with. Null has a new one made, as does leaving it out of a new tracker. */
        secret: credential(16, 'a secret of at least 16 characters').nullable(),
      })
      .partial(),
    /** `secret` is set only in the reply to the request that had it made. */
    response: trackerSchema.extend({ secret: z.string().nullable() }),
  },
  'DELETE /projects/:name/trackers/:kind': {
    summary: 'Disconnect a tracker, and drop its delivery log. Its tickets stay',
    role: 'admin',
    params,
    response: z.object({ project: z.string(), kind: trackerKindSchema }),
  },
  'POST /projects/:name/trackers/:kind/test': {
    summary: "Try each permission and name that a tracker's settings need. It changes nothing",
    role: 'admin',
    params,
    response: z.object({ ok: z.boolean(), checks: z.array(connectionCheckSchema) }),
  },
  'GET /projects/:name/trackers/:kind/deliveries': {
    summary: 'List webhooks, and the changes that polling found, newest first',
    role: 'admin',
    params,
    query: z.object({
      limit: z.coerce.number<number>().int().min(1).max(1000).default(50),
      cursor: deliveryId.optional(),
    }),
    response: z.object({ items: z.array(deliverySchema), nextCursor: z.string().nullable() }),
  },
  'GET /projects/:name/trackers/:kind/deliveries/:id': {
    summary: 'Read a delivery with its payload',
    role: 'admin',
    params: deliveryParams,
    response: deliverySchema.extend({ payload: z.string() }),
  },
  'POST /projects/:name/trackers/:kind/deliveries/:id/replay': {
    summary: 'Handle a delivery again. The reply has its new outcome, unless that takes long',
    role: 'admin',
    params: deliveryParams,
    response: deliverySchema,
  },
} as const;
