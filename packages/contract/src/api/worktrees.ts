import { z } from 'zod';
import {
  archiveReportSchema,
  durationSchema,
  lossSchema,
  patchesSchema,
  rescueSchema,
  storageReportSchema,
  sweepReportSchema,
  worktreeReportSchema,
} from '../retention.ts';
import { ticketStateSchema } from './tickets.ts';

/** While its runner is offline, an entry is as last reported. `title` and `state` are null once the ticket is deleted. */
const whereabouts = {
  runner: z.string(),
  online: z.boolean(),
  title: z.string().nullable(),
  state: ticketStateSchema.nullable(),
};

export const worktreeSchema = worktreeReportSchema.extend(whereabouts);
export type Worktree = z.infer<typeof worktreeSchema>;

export const archiveSchema = archiveReportSchema.extend(whereabouts);
export type Archive = z.infer<typeof archiveSchema>;

export const storageSchema = storageReportSchema.extend({
  runner: z.string(),
  online: z.boolean(),
});
export type Storage = z.infer<typeof storageSchema>;

/** A ticket's key, or for a worktree that it has left behind, `KEY@RUNNER`. */
const params = z.object({ key: z.string().max(160) });
const filter = z.object({ project: z.string().optional(), ticket: z.string().max(64).optional() });

export const worktreeRoutes = {
  'GET /worktrees': {
    summary: 'List worktrees with their holds. `inspect` has the runners look at the work again first',
    role: 'viewer',
    query: filter.extend({
      inspect: z.enum(['true', 'false']).default('false'),
      /** With `true`, only those whose retention has passed. */
      due: z.enum(['true', 'false']).default('false'),
    }),
    response: z.array(worktreeSchema),
  },
  'GET /worktrees/:key/loss': {
    summary: 'Inspect a worktree now, and list all that exists only there',
    role: 'member',
    params,
    response: lossSchema,
  },
  'GET /worktrees/:key/patches': {
    summary: "Read a worktree's work as patches: its files, then each other branch and stash",
    role: 'member',
    params,
    response: patchesSchema,
  },
  'PUT /worktrees/:key/hold': {
    summary: 'Keep a worktree until a person releases it',
    role: 'member',
    params,
    body: z.strictObject({ reason: z.string().trim().min(1).max(2000) }),
    response: worktreeSchema,
  },
  'DELETE /worktrees/:key/hold': {
    summary: "Release a person's hold",
    role: 'member',
    params,
    response: worktreeSchema,
  },
  'POST /worktrees/:key/rescue': {
    summary: "Push a worktree's work to a new rescue branch, through the same checks as any push",
    role: 'member',
    audit: ['approved'],
    params,
    body: z
      .strictObject({
        /** Fingerprints of the findings that stopped an earlier attempt. */
        approved: z.array(z.string().max(128)).max(1000).default([]),
        /** Goes on the ticket's record with the approval. */
        reason: z.string().trim().max(2000).optional(),
      })
      .refine(({ approved, reason }) => approved.length === 0 || reason, 'Approving a finding needs a reason'),
    response: rescueSchema,
  },
  'POST /worktrees/:key/remove': {
    summary: 'Remove a worktree that nothing holds. It can be restored for 30 days',
    role: 'member',
    audit: ['discard'],
    params,
    body: z.strictObject({
      /** The `fingerprint` of the loss that a person has seen and accepts. */
      discard: z.string().max(128).optional(),
    }),
    response: archiveSchema,
  },
  'POST /worktrees/:key/restore': {
    summary: 'Bring back a removed worktree',
    role: 'member',
    params,
    body: z.strictObject({
      /** An archive's id. The default is the ticket's newest. */
      archive: z.string().max(200).optional(),
    }),
    response: worktreeSchema,
  },
  'GET /archives': {
    summary: 'List the removed worktrees that can be restored, newest first',
    role: 'viewer',
    query: filter,
    response: z.array(archiveSchema),
  },
  'POST /sweeps': {
    summary: 'Read pull requests again, then sweep every runner that is online. A dry run is a preview',
    role: 'member',
    audit: ['dryRun', 'olderThan'],
    body: z.strictObject({
      dryRun: z.boolean().default(false),
      /** Replaces the projects' retention. */
      olderThan: durationSchema.optional(),
    }),
    response: sweepReportSchema,
  },
  'GET /sweeps': {
    summary: 'List the sweeps of the last 30 days, newest first. `before` is an id',
    role: 'viewer',
    query: z.object({
      limit: z.coerce.number<number>().int().min(1).max(200).default(20),
      before: z.coerce
        .number<number>()
        .int()
        .min(0)
        .max(2 ** 31 - 1)
        .optional(),
      runner: z.string().max(100).optional(),
      /** Only those that removed a worktree or had a warning. */
      eventful: z.enum(['true', 'false']).default('false'),
    }),
    response: z.array(sweepReportSchema.extend({ id: z.int(), runner: z.string() })),
  },
  'GET /storage': {
    summary: "Read each runner's disk use, its budget and its next sweep",
    role: 'viewer',
    response: z.array(storageSchema),
  },
  'DELETE /tickets/:key': {
    summary: 'Delete a ticket that has ended or is in the backlog. Refused while something holds its worktree',
    role: 'admin',
    params,
    response: z.object({ key: z.string() }),
  },
  'DELETE /projects/:name': {
    summary: 'Remove a project and its tickets. Refused while a ticket is open or something holds a worktree',
    role: 'admin',
    params: z.object({ name: z.string() }),
    response: z.object({ name: z.string() }),
  },
} as const;
