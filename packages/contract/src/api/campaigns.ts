import { z } from 'zod';
import { limits } from '../limits.ts';
import { problemSchema } from '../problem.ts';
import { blockerKeysSchema, campaignNameSchema, conflictSchema, pathPatternsSchema } from '../relations.ts';
import { ticketSchema } from './tickets.ts';

export const progressSchema = z.object({
  /** Leaves out the declined and cancelled. */
  total: z.int(),
  merged: z.int(),
  inReview: z.int(),
  running: z.int(),
  /** Failed, or waiting for an answer. */
  needsPerson: z.int(),
  /** Queued, or in the backlog. */
  waiting: z.int(),
  dropped: z.int(),
});
export type Progress = z.infer<typeof progressSchema>;

export const campaignSchema = z.object({
  name: z.string(),
  title: z.string(),
  body: z.string(),
  project: z.string(),
  /** The integration branch. */
  branch: z.string(),
  /** The project's target branch. */
  target: z.string(),
  state: z.enum(['open', 'merged', 'declined']),
  pullRequest: ticketSchema.shape.pullRequest,
  /** Why its pull request is not opened or followed. */
  error: problemSchema.nullable(),
  /** How many of the target's commits its branch lacks. Known from its first merge on. */
  behind: z.int(),
  /** What a trial merge with the target found. */
  conflict: conflictSchema.nullable(),
  progress: progressSchema,
  costUsd: z.number(),
  createdAt: z.iso.datetime(),
});
export type Campaign = z.infer<typeof campaignSchema>;

const campaignTicketSchema = ticketSchema.pick({
  key: true,
  title: true,
  state: true,
  waiting: true,
  error: true,
  pullRequest: true,
  blockers: true,
  conflicts: true,
});
export type CampaignTicket = z.infer<typeof campaignTicketSchema>;

const campaignWithTicketsSchema = campaignSchema.extend({ tickets: z.array(campaignTicketSchema) });
export type CampaignWithTickets = z.infer<typeof campaignWithTicketsSchema>;

const campaign = z.object({ name: z.string().max(100) });
const ticket = z.object({ key: z.string().max(64) });
const onTicket = { role: 'member', params: ticket, response: ticketSchema } as const;

export const campaignRoutes = {
  'POST /campaigns': {
    summary: 'Create a campaign. Its branch is made when its first ticket starts',
    role: 'member',
    audit: ['project', 'name', 'title'],
    status: 201,
    body: z.strictObject({
      project: z.string(),
      title: z.string().trim().min(1).max(limits.titleCharacters),
      /** Made from the title if it is left out. */
      name: campaignNameSchema.optional(),
      body: z.string().max(limits.campaignBodyCharacters).default(''),
    }),
    response: campaignSchema,
  },
  'GET /campaigns': {
    summary: 'List all open campaigns and those that ended last, each newest first',
    role: 'viewer',
    query: z.object({ project: z.string().optional() }),
    response: z.array(campaignSchema),
  },
  'GET /campaigns/:name': {
    summary: 'Read a campaign with its tickets and their blockers',
    role: 'viewer',
    params: campaign,
    response: campaignWithTicketsSchema,
  },
  'POST /campaigns/:name/sync': {
    summary: 'File a ticket that merges the target into the campaign, unless one is open',
    role: 'member',
    params: campaign,
    response: ticketSchema,
  },
  'POST /campaigns/:name/decline': {
    summary: 'Decline a campaign and its open tickets, and close their pull requests. Its branch stays',
    role: 'member',
    params: campaign,
    response: campaignSchema,
  },
  'POST /tickets/:key/blockers': {
    ...onTicket,
    summary: 'Make a ticket wait until others have merged',
    audit: ['keys'],
    body: z.strictObject({ keys: blockerKeysSchema.min(1) }),
  },
  'DELETE /tickets/:key/blockers/:blocker': {
    ...onTicket,
    summary: 'Let a ticket go on without one of its blockers',
    params: ticket.extend({ blocker: z.string().max(256) }),
  },
  'PATCH /tickets/:key/paths': {
    ...onTicket,
    summary: 'Declare the paths that a ticket will change, or let it run beside others that change them',
    audit: ['allowOverlap'],
    body: z.strictObject({ paths: pathPatternsSchema.optional(), allowOverlap: z.boolean().optional() }),
  },
  'PUT /tickets/:key/campaign': {
    ...onTicket,
    summary: 'Move a ticket that has never started into a campaign, or with null out of one',
    audit: ['campaign'],
    body: z.strictObject({ campaign: campaignNameSchema.nullable() }),
  },
} as const;
