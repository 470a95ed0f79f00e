import { z } from 'zod';
import { phaseSchema, timedEventSchema } from '../events.ts';
import { limits } from '../limits.ts';
import { labelSchema } from '../offer.ts';
import { problemSchema } from '../problem.ts';
import { newRelationFields, relationFields } from '../relations.ts';
import { agentSchema, agentWithModelShape } from '../settings.ts';
import { ciSchema, stepSchema } from '../steps.ts';
import { tokensSchema } from '../usage.ts';
import { checkResultSchema, diffSchema, findingSchema, runReasonSchema, startReportSchema } from '../work.ts';

export const ticketStateSchema = z.enum([
  'backlog',
  'queued',
  'running',
  'needs_input',
  'in_review',
  'failed',
  'merged',
  'declined',
  'cancelled',
]);
export type TicketState = z.infer<typeof ticketStateSchema>;

export const prioritySchema = z.enum(['urgent', 'high', 'normal', 'low']);
export type Priority = z.infer<typeof prioritySchema>;

export const runSchema = z.object({
  id: z.string(),
  reason: runReasonSchema,
  attempt: z.int(),
  state: z.enum(['queued', 'running', 'ended']),
  runner: z.string().nullable(),
  slot: z.int().nullable(),
  /** The kind of agent that it used. Null until it has started. */
  agent: z.string().nullable(),
  phase: phaseSchema.nullable(),
  /** One line on what it did last: a tool call, a message or a line of output. */
  activity: z.string().nullable(),
  /** In order. A name repeats for each round. */
  steps: z.array(stepSchema),
  start: startReportSchema.nullable(),
  checks: z.array(checkResultSchema),
  costUsd: z.number(),
  tokens: tokensSchema,
  createdAt: z.iso.datetime(),
  startedAt: z.iso.datetime().nullable(),
  endedAt: z.iso.datetime().nullable(),
});
export type Run = z.infer<typeof runSchema>;

export const ticketSchema = z.object({
  key: z.string(),
  project: z.string(),
  title: z.string(),
  body: z.string(),
  state: ticketStateSchema,
  priority: prioritySchema,
  /** What its tracker or its imported file calls it, such as `owner/repo#1` or `ENG-7`. */
  externalKey: z.string().nullable(),
  externalUrl: z.string().nullable(),
  /** As its imported file gave them. */
  labels: z.array(z.string()),
  /** Null means the project's agent. */
  agent: agentSchema.nullable(),
  model: z.string().nullable(),
  /** The runner that a person chose for it. */
  runner: z.string().nullable(),
  runnerLabels: z.array(z.string()),
  branch: z.string(),
  /** The commit last pushed to the branch. */
  head: z.string().nullable(),
  pullRequest: z
    .object({
      url: z.string(),
      number: z.int(),
      draft: z.boolean(),
      state: z.enum(['open', 'merged', 'closed']),
      /** Set while the code host cannot be read. `waiting` says why. */
      staleSince: z.string().optional(),
    })
    .nullable(),
  /** What the code host's CI says of the pull request. */
  ci: ciSchema.nullable(),
  error: problemSchema.nullable(),
  /** Why the ticket is not moving. Always set while it is queued. */
  waiting: problemSchema.nullable(),
  /** The agent's last answer. */
  answer: z.string().nullable(),
  /** What a person must approve or waive before the work is pushed. */
  findings: z.array(findingSchema),
  ...relationFields,
  /** The latest run. */
  run: runSchema.nullable(),
  costUsd: z.number(),
  tokens: tokensSchema,
  createdAt: z.iso.datetime(),
  updatedAt: z.iso.datetime(),
});
export type Ticket = z.infer<typeof ticketSchema>;

const historyEntrySchema = z.object({
  at: z.iso.datetime(),
  actor: z.string(),
  from: ticketStateSchema.nullable(),
  to: ticketStateSchema,
  note: z.string().nullable(),
});

/** `position` counts from 0 across all of a ticket's runs, with no gaps. */
const transcriptEntrySchema = timedEventSchema.extend({ position: z.int(), runId: z.string().nullable() });
export type TranscriptEntry = z.infer<typeof transcriptEntrySchema>;

export const ticketFilterSchema = z.object({
  project: z.string().optional(),
  state: z
    .preprocess(
      (value: TicketState[] | TicketState | undefined) => (typeof value === 'string' ? [value] : value),
      z.array(ticketStateSchema).optional(),
    )
    .optional(),
  /** Words that must all be in the title, the key or the external key, in any case. */
  q: z.string().max(limits.searchCharacters).optional(),
  priority: prioritySchema.optional(),
  /** The runner that has the ticket's worktree, or that it is assigned to. */
  runner: z.string().max(100).optional(),
  /** The name of the person who filed it. */
  owner: z.string().max(200).optional(),
  campaign: z.string().max(100).optional(),
});
export type TicketFilter = z.infer<typeof ticketFilterSchema>;

export const ticketListSchema = ticketFilterSchema.extend({
  /** The latest first, by when it was filed or by when it last changed. */
  order: z.enum(['filed', 'changed']).default('filed'),
});
export type TicketList = z.infer<typeof ticketListSchema>;

const ticketPageSchema = ticketListSchema.extend({
  limit: z.coerce.number<number>().int().min(1).max(1000).default(100),
  cursor: z.string().optional(),
});

const ticketTitleSchema = ticketSchema.pick({ key: true, project: true, title: true, state: true });
export type TicketTitle = z.infer<typeof ticketTitleSchema>;

const params = z.object({ key: z.string().max(64) });
const action = (summary: string) => ({ summary, role: 'member', params, response: ticketSchema }) as const;

export const ticketRoutes = {
  'POST /tickets': {
    summary: 'File a ticket',
    role: 'member',
    audit: ['project'],
    status: 201,
    body: z.strictObject({
      project: z.string(),
      title: z.string().trim().min(1).max(limits.titleCharacters),
      body: z.string().default(''),
      ...agentWithModelShape,
      /** Short for `agent: { command }`. */
      command: z.string().trim().min(1).max(limits.commandCharacters).optional(),
      priority: prioritySchema.default('normal'),
      /** `local` starts from the primary checkout's HEAD instead of the remote's target branch. */
      base: z.enum(['remote', 'local']).default('remote'),
      /** The name of the only runner that may take it. */
      runner: z.string().max(100).optional(),
      /** A runner needs all of these labels, besides the project's. */
      runnerLabels: z.array(labelSchema).max(20).optional(),
      /** Whether it starts with a plan, whatever the project's `steps.plan` says. */
      plan: z.boolean().optional(),
      backlog: z.boolean().default(false),
      ...newRelationFields,
    }),
    response: ticketSchema,
  },
  'GET /tickets': {
    summary: 'List tickets, newest first',
    role: 'viewer',
    query: ticketPageSchema.extend({
      /** With `false`, each `body` is empty. */
      bodies: z.enum(['true', 'false']).default('true'),
    }),
    response: z.object({ items: z.array(ticketSchema), nextCursor: z.string().nullable() }),
  },
  'GET /ticket-titles': {
    summary: 'List only the key, project, title and state of tickets, which is far quicker',
    role: 'viewer',
    query: ticketPageSchema,
    response: z.object({ items: z.array(ticketTitleSchema), nextCursor: z.string().nullable() }),
  },
  'GET /tickets/:key': { ...action('Read a ticket'), role: 'viewer' },
  'GET /tickets/:key/history': {
    summary: "Read a ticket's runs and changes of state, oldest first",
    role: 'viewer',
    params,
    response: z.object({ runs: z.array(runSchema), changes: z.array(historyEntrySchema) }),
  },
  'GET /tickets/:key/transcript': {
    summary: 'Read a page of the transcript. A page of large entries may be shorter than the limit',
    role: 'viewer',
    params,
    query: z.object({
      from: z.coerce.number<number>().int().min(0).default(0),
      limit: z.coerce.number<number>().int().min(0).max(10_000).default(1000),
    }),
    response: z.object({ items: z.array(transcriptEntrySchema), total: z.int() }),
  },
  'GET /tickets/:key/diff': { summary: 'Read the handed-off changes', role: 'viewer', params, response: diffSchema },
  'GET /tickets/:key/bundle': {
    summary: 'Read the handed-off commits that the remote lacks, as a git bundle in base64',
    role: 'viewer',
    audit: [],
    params,
    response: z.object({ head: z.string().nullable(), bundle: z.string().nullable() }),
  },
  'POST /tickets/:key/start': action('Queue a ticket from the backlog'),
  'POST /tickets/:key/cancel': action('Cancel a ticket. Its work is kept'),
  'POST /tickets/:key/retry': action('Run a failed or cancelled ticket again, in its worktree'),
  'POST /tickets/:key/decline': action('Decline a ticket and close its pull request'),
  'POST /tickets/:key/reply': {
    ...action('Start a run with a message, or steer the live one'),
    body: z.strictObject({ text: z.string().trim().min(1) }),
  },
  'POST /tickets/:key/approve': {
    ...action('Approve or waive findings, on the record, and push'),
    audit: ['fingerprints'],
    body: z.strictObject({
      fingerprints: z.array(z.string()).min(1),
      /** Required to waive a secret. */
      reason: z.string().trim().max(2000).optional(),
    }),
  },
} as const;
