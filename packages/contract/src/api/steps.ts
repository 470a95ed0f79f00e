import { z } from 'zod';
import { limits } from '../limits.ts';
import { commentPlaceSchema, evidenceSchema, planTextSchema, ticketPlanSchema } from '../steps.ts';
import { ticketSchema } from './tickets.ts';

const params = z.object({ key: z.string().max(64) });
const commentText = z.string().trim().min(1).max(limits.commentCharacters);

export const commentSchema = commentPlaceSchema.extend({
  id: z.int(),
  text: z.string(),
  state: z.enum(['waiting', 'working', 'answered']),
  answer: z.string().nullable(),
});
export type Comment = z.infer<typeof commentSchema>;

export const stepRoutes = {
  'GET /tickets/:key/plan': {
    summary: "Read a ticket's plan",
    role: 'viewer',
    params,
    response: z.object({ plan: ticketPlanSchema.nullable() }),
  },
  'POST /tickets/:key/plan/approve': {
    summary: 'Approve the plan, as it is or with another text, and build it',
    role: 'member',
    audit: ['id'],
    params,
    body: z.strictObject({ id: z.string().max(100), text: planTextSchema.optional() }),
    response: ticketSchema,
  },
  'GET /tickets/:key/evidence': {
    summary: "Read the walkthrough, checks, review and screenshots of a ticket's latest work",
    role: 'viewer',
    params,
    response: evidenceSchema.extend({
      screenshots: z.array(z.object({ name: z.string(), bytes: z.int(), url: z.string() })),
    }),
  },
  'GET /tickets/:key/comments': {
    summary: "Read a ticket's review comments with the agent's answers, oldest first",
    role: 'viewer',
    params,
    response: z.array(commentSchema),
  },
  'POST /tickets/:key/comments': {
    summary: 'Review the diff: start one run for all of these comments',
    role: 'member',
    params,
    body: z
      .strictObject({
        comments: z
          .array(
            z.strictObject({
              path: z.string().min(1).max(4096),
              line: z.int().positive().max(1e9).nullable().default(null),
              side: z.enum(['new', 'old']).default('new'),
              text: commentText,
            }),
          )
          .max(limits.commentsPerReview)
          .default([]),
        /** About the change as a whole. */
        text: commentText.optional(),
      })
      .refine(({ comments, text }) => comments.length > 0 || text, 'A review needs a comment or a text'),
    response: ticketSchema,
  },
} as const;
