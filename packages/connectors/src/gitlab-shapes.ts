import { z } from 'zod';
import { optionalUrlSchema, webUrlSchema } from './github-shapes.ts';

/** `{id}` is the project's whole path. */
export const PROJECT = '/projects/{id}';
export const REQUESTS = `${PROJECT}/merge_requests`;
export const REQUEST = `${REQUESTS}/{iid}`;

export const pipelineSchema = z.object({
  id: z.number(),
  sha: z.string(),
  ref: z.string(),
  status: z.string(),
  web_url: optionalUrlSchema,
});
export type Pipeline = z.infer<typeof pipelineSchema>;

export const mergeRequestSchema = z.object({
  iid: z.int(),
  web_url: webUrlSchema,
  title: z.string(),
  description: z.string().nullable(),
  draft: z.boolean(),
  /** `locked` while it is being merged. */
  state: z.enum(['opened', 'locked', 'merged', 'closed']),
  /** Null for a moment after it is made. */
  sha: z.string().nullable(),
  target_branch: z.string(),
  source_project_id: z.number().nullable(),
  target_project_id: z.number(),
  merge_status: z.string(),
  user_notes_count: z.int(),
  updated_at: z.string(),
  /** Not in lists. */
  head_pipeline: pipelineSchema.nullish(),
});
export type MergeRequest = z.infer<typeof mergeRequestSchema>;

/** GitLab carries out a line such as `/merge` in a description or comment, with the rights of its author. */
export const withoutQuickActions = (markdown: string): string =>
  markdown.replace(/^([ \t]*)\/(?=\w+(\s|$))/gm, '$1\u200B/');
