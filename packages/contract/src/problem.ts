import { z } from 'zod';
import type { Problem } from './errors.ts';

export const problemSchema = z.object({
  code: z.string(),
  message: z.string(),
  nextStep: z.string(),
}) satisfies z.ZodType<Problem>;
