import { z } from 'zod';

export const phaseSchema = z.enum([
  'fetch',
  'worktree',
  'setup',
  'services',
  'plan',
  'agent',
  'checks',
  'review',
  'hand-off',
  'push',
]);
export type Phase = z.infer<typeof phaseSchema>;

/** One entry of a transcript. Every agent's output is turned into these. */
export const runEventSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('phase'),
    phase: phaseSchema,
    agent: z.string().max(100).optional(),
    model: z.string().max(200).optional(),
    /** The checks or the review before it did not pass. */
    afterFailure: z.boolean().optional(),
  }),
  /** One line without its line ending. It may hold terminal colour codes. */
  z.object({ type: z.literal('output'), source: z.enum(['agent', 'setup', 'service', 'check']), text: z.string() }),
  z.object({ type: z.literal('message'), role: z.enum(['agent', 'person']), text: z.string() }),
  /** `input` is JSON text. */
  z.object({ type: z.literal('tool-call'), id: z.string(), name: z.string(), input: z.string() }),
  z.object({ type: z.literal('tool-result'), id: z.string(), text: z.string(), isError: z.boolean() }),
  z.object({
    type: z.literal('notice'),
    level: z.enum(['info', 'warning', 'error']),
    text: z.string(),
    nextStep: z.string().optional(),
  }),
]);
export type RunEvent = z.infer<typeof runEventSchema>;

/** `at` is in milliseconds since the epoch. */
export const timedEventSchema = z.object({ at: z.number(), event: runEventSchema });
export type TimedEvent = z.infer<typeof timedEventSchema>;
