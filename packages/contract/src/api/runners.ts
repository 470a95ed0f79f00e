import { z } from 'zod';
import { phaseSchema } from '../events.ts';
import { diagnosisSchema } from '../work.ts';

export const runnerSchema = z.object({
  name: z.string(),
  online: z.boolean(),
  version: z.string(),
  platform: z.string(),
  diagnoses: z.array(diagnosisSchema),
  /** Numbered from 1. */
  slots: z.array(
    z.object({
      number: z.int(),
      ticket: z.object({ key: z.string(), title: z.string(), phase: phaseSchema.nullable() }).nullable(),
    }),
  ),
  /** Over the last 100 runs that got a fresh worktree. Rates run from 0 to 1, and are null with nothing to count. */
  starts: z.object({
    count: z.int(),
    medianMs: z.number().nullable(),
    spareHitRate: z.number().nullable(),
    layerHitRate: z.number().nullable(),
    copyFallbackRate: z.number().nullable(),
  }),
});
export type Runner = z.infer<typeof runnerSchema>;

export const runnerRoutes = {
  'GET /runners': {
    summary: 'List runners and what is in their slots',
    role: 'viewer',
    response: z.array(runnerSchema),
  },
} as const;
