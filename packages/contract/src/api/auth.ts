import { z } from 'zod';

const sessionSchema = z.object({ user: z.string() });

export const authRoutes = {
  'POST /sign-in-links': {
    summary: 'Make a single-use link, `<url>/sign-in#<code>`, that signs a browser in',
    role: 'viewer',
    status: 201,
    response: z.object({ url: z.string(), expiresAt: z.iso.datetime() }),
  },
  'POST /session': {
    summary: "Trade a sign-in link's code for a session cookie",
    role: 'anyone',
    body: z.strictObject({ code: z.string().trim().max(256) }),
    response: sessionSchema,
  },
  'GET /session': { summary: 'Read who is signed in', role: 'viewer', response: sessionSchema },
  'DELETE /session': { summary: 'Sign out', role: 'viewer', response: z.object({}) },
} as const;
