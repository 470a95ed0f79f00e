import { z } from 'zod';
import { usageSchema } from '../usage.ts';

const budgetSchema = z.number().positive().max(1e9).nullable();
const shareSchema = usageSchema.extend({ name: z.string(), budgetUsd: budgetSchema });
export type UsageShare = z.infer<typeof shareSchema>;

/** Projects and people come costliest first, with those that have a budget and have used nothing. */
const monthlyUsageSchema = usageSchema.extend({
  month: z.string(),
  projects: z.array(shareSchema),
  people: z.array(shareSchema),
});
export type MonthlyUsage = z.infer<typeof monthlyUsageSchema>;

export const usageRoutes = {
  'GET /usage': {
    summary: 'Read the tokens and cost of a calendar month (UTC), by project and by person',
    role: 'viewer',
    query: z.object({
      month: z
        .string()
        .regex(/^\d{4}-(0[1-9]|1[0-2])$/, 'Expected a month such as 2027-01')
        .optional(),
    }),
    response: monthlyUsageSchema,
  },
  'PUT /people/:name/budget': {
    summary: "Set the most that a person's tickets may cost in a month, or with null remove it",
    role: 'admin',
    audit: ['budgetUsd'],
    params: z.object({ name: z.string().max(200) }),
    body: z.strictObject({ budgetUsd: budgetSchema }),
    response: z.object({ name: z.string(), budgetUsd: budgetSchema }),
  },
} as const;
