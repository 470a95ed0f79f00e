import { z } from 'zod';
import { safeName } from './names.ts';
import {
  archiveReportSchema,
  lossSchema,
  patchesSchema,
  rescueSchema,
  storageReportSchema,
  sweepReportSchema,
  ticketStandingSchema,
  worktreeReportSchema,
} from './retention.ts';
import type { Operations } from './rpc.ts';

const nothing = z.void();
const worktree = z.object({ key: safeName });

/** What a runner calls. */
export const retentionServerOperations = {
  /** Leaves out the tickets that do not exist. */
  describeTickets: { input: z.object({ keys: z.array(z.string()) }), output: z.array(ticketStandingSchema) },
  /** Replaces what the server knows of these tickets' worktrees and archives, or with null of all. */
  reportWorktrees: {
    input: z.object({
      keys: z.array(z.string()).nullable(),
      worktrees: z.array(worktreeReportSchema),
      archives: z.array(archiveReportSchema),
    }),
    output: nothing,
  },
  reportStorage: { input: storageReportSchema, output: nothing },
  reportSweep: { input: sweepReportSchema, output: nothing },
} satisfies Operations;

/** What the server calls. The runner reports whatever has changed before it answers. */
export const retentionRunnerOperations = {
  sweep: { input: z.object({ dryRun: z.boolean(), olderThanMs: z.number().nullable() }), output: sweepReportSchema },
  /** With `inspect`, it spends a few seconds on the worktrees that were looked at longest ago. */
  surveyWorktrees: { input: z.object({ inspect: z.boolean() }), output: nothing },
  /** If this is lost, the next sweep finds out. */
  ticketEnded: { input: worktree, output: nothing },
  inspectWorktree: { input: worktree, output: lossSchema },
  holdWorktree: {
    input: worktree.extend({ hold: z.object({ by: z.string(), reason: z.string() }).nullable() }),
    output: nothing,
  },
  removeWorktree: {
    input: worktree.extend({ by: z.string(), discard: z.string().nullable() }),
    output: archiveReportSchema,
  },
  restoreWorktree: { input: worktree.extend({ archive: z.string() }), output: nothing },
  rescueWorktree: { input: worktree.extend({ approved: z.array(z.string()) }), output: rescueSchema },
  readPatches: { input: worktree, output: patchesSchema },
  /** Deletes a removed project's clone and layers, and says whether it did: not while it has worktrees or archives. */
  forgetProject: { input: z.object({ folder: safeName }), output: z.boolean() },
} satisfies Operations;
