import { z } from 'zod';
import { phaseSchema } from '../events.ts';
import { nameSchema } from '../names.ts';
import { offerSchema } from '../offer.ts';
import { diagnosisSchema, layerMethodSchema } from '../work.ts';

/** `paused` starts nothing new. `draining` also hands its tickets to other runners. */
const settableModeSchema = z.enum(['active', 'paused', 'draining']);
export const runnerModeSchema = z.enum([...settableModeSchema.options, 'removed']);
export type RunnerMode = z.infer<typeof runnerModeSchema>;
export type SettableMode = z.infer<typeof settableModeSchema>;

export const runnerSchema = offerSchema.extend({
  name: z.string(),
  owner: z.string().nullable(),
  mode: runnerModeSchema,
  online: z.boolean(),
  seenAt: z.iso.datetime().nullable(),
  version: z.string(),
  platform: z.string(),
  diskFreeBytes: z.number().nullable(),
  /** How many worktrees it last reported. */
  worktrees: z.int(),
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
    /** Those of them that had a layer, which the layer's rates are shares of. */
    withLayer: z.int(),
    medianMs: z.number().nullable(),
    /** The median of each step of a start, in order. */
    steps: z.array(z.object({ name: z.string(), medianMs: z.number() })),
    /** How the latest worktree with a layer got it. */
    layerMethod: layerMethodSchema.nullable(),
    spareHitRate: z.number().nullable(),
    layerHitRate: z.number().nullable(),
    copyFallbackRate: z.number().nullable(),
  }),
});
export type Runner = z.infer<typeof runnerSchema>;

const params = z.object({ name: z.string().max(100) });
const token = z.string().max(200);

export const runnerRoutes = {
  'GET /runners': {
    summary: 'List runners and what is in their slots. A removed one is listed while it has worktrees',
    role: 'viewer',
    response: z.array(runnerSchema),
  },
  'POST /runner-invites': {
    summary: 'Make a short-lived token with which one machine can join as your runner',
    role: 'member',
    audit: ['projects'],
    status: 201,
    body: z.strictObject({
      /** The only projects that it may ever work on, whatever its runner.yml says. */
      projects: z.array(z.string().max(100)).min(1).max(500).optional(),
    }),
    response: z.object({ url: z.string(), token: z.string(), expiresAt: z.iso.datetime(), command: z.string() }),
  },
  'POST /runners': {
    summary: "Trade an invitation for a runner's own credential",
    role: 'anyone',
    audit: ['name'],
    status: 201,
    // Not strict, so that a newer runner is told of the mismatch in versions.
    body: z.object({
      token,
      /** Gets a number if it is taken. */
      name: nameSchema,
      protocol: z.int(),
      /** The runner that this machine was before, whose worktrees it still has. */
      formerId: z.string().max(100).optional(),
    }),
    response: z.object({ id: z.string(), name: z.string(), token: z.string() }),
  },
  'PUT /runners/:name/mode': {
    summary: 'Pause, drain or resume a runner of your own, or as an admin any',
    role: 'member',
    audit: ['mode'],
    params,
    body: z.strictObject({ mode: settableModeSchema }),
    response: runnerSchema,
  },
  'PUT /runner-mode': {
    summary: 'Pause, drain or resume the runner whose credential this is',
    role: 'anyone',
    audit: ['mode'],
    body: z.strictObject({ token, mode: settableModeSchema }),
    response: runnerSchema,
  },
  'DELETE /runners/:name': {
    summary: "Revoke a runner's credential and move its tickets. Its worktrees stay listed",
    role: 'member',
    params,
    response: runnerSchema,
  },
} as const;
