import { z } from 'zod';
import { limits } from './limits.ts';
import { checkResultSchema, commitIdSchema, runReasonSchema } from './work.ts';

export const stepSchema = z.object({
  name: z.enum(['prepare', 'plan', 'build', 'checks', 'review', 'publish']),
  startedAt: z.iso.datetime(),
  endedAt: z.iso.datetime().nullable(),
  /** The kind of agent, for a step that has one. */
  agent: z.string().nullable(),
  model: z.string().nullable(),
  /** A check failed, the reviewer did not approve, or the run failed here. */
  failed: z.boolean(),
});
export type Step = z.infer<typeof stepSchema>;

export const planTextSchema = z.string().trim().min(1).max(limits.planCharacters);

export const ticketPlanSchema = z.object({
  /** Derived from the text, so an approval is of the plan that the person read. */
  id: z.string(),
  text: z.string(),
  /** The files and folders that it says it will change. */
  paths: z.array(z.string()),
  approved: z.boolean(),
  /** Null if the project asks for no approval. */
  approvedBy: z.string().nullable(),
});
export type TicketPlan = z.infer<typeof ticketPlanSchema>;

export const reviewSchema = z.object({
  verdict: z.enum(['approved', 'changes', 'unclear']),
  text: z.string(),
  agent: z.string(),
  /** The commit that was read. */
  head: commitIdSchema,
});
export type Review = z.infer<typeof reviewSchema>;

export const screenshotNameSchema = z.string().regex(/^\w[\w.-]{0,99}$/);

/** What is known of a ticket's latest work, besides its diff. */
export const evidenceSchema = z.object({
  /** The commit that the checks ran on. */
  head: commitIdSchema.nullable(),
  /** The agent's account of the whole change. */
  walkthrough: z.string().nullable(),
  /** What each follow-up since has done, oldest first. */
  updates: z.array(z.object({ reason: runReasonSchema, text: z.string() })),
  checks: z.array(checkResultSchema),
  review: reviewSchema.nullable(),
  screenshots: z.array(z.object({ name: screenshotNameSchema, bytes: z.int() })).max(limits.screenshots),
  /** Where the branch has all this as files. */
  folder: z.string().nullable(),
});
export type Evidence = z.infer<typeof evidenceSchema>;

export const ciSchema = z.object({
  state: z.enum(['pending', 'passed', 'failed']),
  head: z.string(),
  failed: z.array(z.object({ name: z.string(), url: z.string().nullable() })),
});
export type TicketCi = z.infer<typeof ciSchema>;

/** Who made a review comment, and about what. */
export const commentPlaceSchema = z.object({
  author: z.string(),
  path: z.string().nullable(),
  line: z.int().nullable(),
  /** `old` counts lines in the file as the target has it. */
  side: z.enum(['new', 'old']),
  /** Null for a comment made in Slipway. */
  url: z.string().nullable(),
});
export type CommentPlace = z.infer<typeof commentPlaceSchema>;
