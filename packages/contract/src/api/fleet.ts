import { z } from 'zod';
import { diskUseSchema } from '../retention.ts';
import { runReasonSchema } from '../work.ts';

const time = z.iso.datetime();
const hours = z.coerce
  .number<number>()
  .int()
  .min(1)
  .max(7 * 24)
  .default(24);

export const slotUseSchema = z.object({
  from: time,
  to: time,
  /** For each of 96 equal periods, how many slots were busy on average. A runner that ran nothing is left out. */
  runners: z.array(z.object({ name: z.string(), busy: z.array(z.number()) })),
});
export type SlotUse = z.infer<typeof slotUseSchema>;

export const slotRunSchema = z.object({
  ticket: z.string(),
  title: z.string(),
  slot: z.int(),
  reason: runReasonSchema,
  startedAt: time,
  endedAt: time.nullable(),
});
export type SlotRun = z.infer<typeof slotRunSchema>;

export const diskPointSchema = diskUseSchema.extend({ at: time });
export type DiskPoint = z.infer<typeof diskPointSchema>;

export const fleetRoutes = {
  'GET /slot-use': {
    summary: "Read how busy each runner's slots were in the last hours",
    role: 'viewer',
    query: z.object({ hours }),
    response: slotUseSchema,
  },
  'GET /runners/:name/runs': {
    summary: "List what ran in a runner's slots in the last hours: the latest 1,000 runs, newest first",
    role: 'viewer',
    params: z.object({ name: z.string().max(100) }),
    query: z.object({ hours }),
    response: z.array(slotRunSchema),
  },
  'GET /storage/history': {
    summary: "Read disk use by the hour, oldest first: one runner's, or the sum of all",
    role: 'viewer',
    query: z.object({
      runner: z.string().max(100).optional(),
      days: z.coerce.number<number>().int().min(1).max(30).default(30),
    }),
    response: z.array(diskPointSchema),
  },
} as const;
