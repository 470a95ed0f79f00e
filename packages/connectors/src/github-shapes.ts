// The parts of GitHub's replies that Slipway reads. Gitea's API copies them.
import { z } from 'zod';
import type { Remark } from './code-host.ts';
import type { HostedPull } from './ensure-pull.ts';

export const webUrlSchema = z.url({ protocol: /^https?$/ });
/** For a link that a CI job chose, which may be anything. */
export const optionalUrlSchema = webUrlSchema.nullable().catch(null);

const sideSchema = z.object({ ref: z.string(), sha: z.string(), repo: z.object({ id: z.number() }).nullable() });
export const pullSchema = z.object({
  number: z.int(),
  html_url: webUrlSchema,
  title: z.string(),
  body: z.string().nullable(),
  draft: z.boolean().default(false),
  state: z.enum(['open', 'closed']),
  merged_at: z.string().nullable(),
  head: sideSchema,
  base: sideSchema,
});

export const toHostedPull = (pull: z.infer<typeof pullSchema>): HostedPull => ({
  number: pull.number,
  url: pull.html_url,
  draft: pull.draft,
  state: pull.merged_at ? 'merged' : pull.state,
  head: pull.head.sha,
  target: pull.base.ref,
  title: pull.title,
  body: pull.body ?? '',
});

export const commentSchema = z.object({
  id: z.number(),
  /** Null once the account is deleted. */
  user: z.object({ login: z.string() }).nullable(),
  body: z.string().nullish(),
  html_url: z.string(),
  created_at: z.string(),
});

export const reviewSchema = commentSchema
  .omit({ created_at: true })
  .extend({ state: z.string(), submitted_at: z.string().nullish() });

/** Reviews and the two kinds of comment are numbered apart, so `kind` goes into the id. */
export const toRemark = (kind: string, comment: z.infer<typeof commentSchema>): Remark => ({
  id: `${kind}-${comment.id}`,
  author: comment.user?.login ?? '',
  body: comment.body ?? '',
  url: comment.html_url,
  createdAt: comment.created_at,
  isOwn: false,
});
