import { z } from 'zod';

export const commitIdSchema = z.string().regex(/^([0-9a-f]{40}|[0-9a-f]{64})$/);

export const runReasonSchema = z.enum(['first', 'reply', 'review', 'checks', 'conflict', 'retry']);
export type RunReason = z.infer<typeof runReasonSchema>;

/** Line counts are null for a binary file. */
export const changedFileSchema = z.object({ path: z.string(), added: z.int().nullable(), deleted: z.int().nullable() });
export type ChangedFile = z.infer<typeof changedFileSchema>;

export const diffSchema = z.object({
  base: commitIdSchema.nullable(),
  head: commitIdSchema.nullable(),
  files: z.array(changedFileSchema),
  patch: z.string(),
  /** The patch stops at the last file that fits the size limit. `files` is always whole. */
  truncated: z.boolean(),
});
export type Diff = z.infer<typeof diffSchema>;

export const checkResultSchema = z.object({
  command: z.string(),
  passed: z.boolean(),
  ms: z.number(),
  /** The last lines of a failed check. */
  output: z.string(),
});
export type CheckResult = z.infer<typeof checkResultSchema>;

/** Something that stops a push until a person approves or waives it. */
export const findingSchema = z.object({
  kind: z.enum(['protected-path', 'every-push', 'secret']),
  /** Derived from the content, so an approval lapses when that changes. */
  fingerprint: z.string().max(128),
  path: z.string().nullable(),
  detail: z.string(),
});
export type Finding = z.infer<typeof findingSchema>;

export const layerMethodSchema = z.enum(['reflink', 'overlay', 'copy']);
export type LayerMethod = z.infer<typeof layerMethodSchema>;

/** How a run got from its job to its agent. */
export const startReportSchema = z.object({
  worktree: z.enum(['spare', 'new', 'reused', 'shared']),
  layer: z.enum(['hit', 'built', 'none']),
  /** Null without a layer. */
  method: layerMethodSchema.nullable(),
  /** Milliseconds by step, in order. */
  steps: z.array(z.object({ name: z.string(), ms: z.number() })),
});
export type StartReport = z.infer<typeof startReportSchema>;

/** One line of `slipway doctor`. A `missing` item that is `essential` stops all runs. */
export const diagnosisSchema = z.object({
  name: z.string(),
  status: z.enum(['ok', 'note', 'missing']),
  essential: z.boolean(),
  detail: z.string(),
  nextStep: z.string().nullable(),
});
export type Diagnosis = z.infer<typeof diagnosisSchema>;
