import { commitIdSchema } from '@slipway/contract/work';
import { z } from 'zod';
import { conversationSchema } from '../record.ts';

/** The refs that move with a ticket. */
export const MOVING_REFS = /^refs\/(heads|slipway)\/\S+$/;

/** The ids of the conversations that can move. */
export const MOVING_CONVERSATION = /^[\w-]{8,200}$/;

const workSchema = z.object({
  branch: z.string(),
  base: commitIdSchema,
  remoteHead: commitIdSchema.nullable(),
  head: commitIdSchema,
  /** Null for a detached HEAD. */
  headRef: z.string().regex(MOVING_REFS).nullable(),
  refs: z.array(z.object({ ref: z.string().regex(MOVING_REFS), commit: commitIdSchema })),
  /** Newest first. */
  stashes: z.array(z.object({ commit: commitIdSchema, subject: z.string().regex(/^[^\0]*$/) })),
  /** A commit on top of `head` with the files as they lay, byte for byte. */
  files: commitIdSchema,
});
export type Work = z.infer<typeof workSchema>;

export const manifestSchema = z.object({
  version: z.literal(1),
  /** Null when all the work is on the remote. */
  work: workSchema.nullable(),
  /** A commit of what lies beside the tree: the conversation's files, and LFS objects. */
  beside: commitIdSchema,
  conversation: conversationSchema.extend({ id: z.string().regex(MOVING_CONVERSATION) }).nullable(),
  /** Each names a thing and the cause. */
  leftOut: z.array(z.string()),
  /** False if work was left out, so that the rest must not be published as it is. */
  isComplete: z.boolean(),
});
/** What a checkpoint's pack holds. Another runner wrote it, so nothing in it is trusted. */
export type Manifest = z.infer<typeof manifestSchema>;

export const commitsOf = ({ head, files, refs, stashes }: Work): string[] => [
  ...new Set([head, files, ...[...refs, ...stashes].map(({ commit }) => commit)]),
];
