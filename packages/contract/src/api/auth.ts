import { z } from 'zod';

const sessionSchema = z.object({ user: z.string() });

export const authRoutes = {
  'POST /sign-in-links': {
    summary: 'Make a single-use link, `<url>/sign-in#<code>`, that signs a browser in',
    status: 201,
    response: z.object({ url: z.string(), expiresAt: z.iso.datetime() }),
  },
  'POST /session': {
    summary: "Trade a sign-in link's code for a session cookie",
    public: true,
    body: z.strictObject({ code: z.string().trim().max(256) }),
    response: sessionSchema,
  },
  'GET /session': { summary: 'Read who is signed in', response: sessionSchema },
  'DELETE /session': { summary: 'Sign out', response: z.object({}) },
} as const;
