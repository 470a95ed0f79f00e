import { z } from 'zod';
import { safeName } from './names.ts';
import { conflictSchema } from './relations.ts';
import type { Operations } from './rpc.ts';
import { commitIdSchema } from './work.ts';

/** What the server calls for campaigns and collisions. `project` is the schema of a project's access. */
export const collisionOperations = <Project extends z.ZodType>(project: Project) => {
  /** A fetch that began within `maxAgeMs` will do. */
  const fetching = z.object({ project, maxAgeMs: z.number().min(0) });
  return {
    /** What each ticket's live run has changed so far, committed or not. Leaves out those that cannot be read now. */
    readTouched: {
      input: z.object({ folder: safeName, keys: z.array(safeName) }),
      output: z.array(z.object({ key: z.string(), paths: z.array(z.string()) })),
    },
    /** Trial merges of each branch with its target, and with the others that share that and a file. Oldest first. */
    forecast: {
      input: fetching.extend({ tickets: z.array(z.object({ key: safeName, branch: z.string(), target: z.string() })) }),
      output: z.array(z.object({ key: z.string(), conflicts: z.array(conflictSchema) })),
    },
    /** Null if the remote has no such branch. `lastHead` stands in for one that was deleted after its merge. */
    inspectCampaign: {
      input: fetching.extend({ branch: z.string(), lastHead: commitIdSchema.nullable() }),
      output: z
        .object({
          head: commitIdSchema,
          isMerged: z.boolean(),
          /** How many of the target's commits it lacks. */
          behind: z.int(),
          conflict: conflictSchema.nullable(),
        })
        .nullable(),
    },
  } satisfies Operations;
};

export const assignedCampaignSchema = z.object({
  branch: z.string(),
  /** Tickets have merged into the branch, so it must not be made anew. */
  hasWork: z.boolean(),
  /** Why the ticket must first merge the project's target branch: that is its `task`, or a `blocker`'s work is there. */
  takesTarget: z.enum(['task', 'blocker']).nullable(),
});
