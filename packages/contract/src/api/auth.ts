import { z } from 'zod';
import { MIN_PASSWORD_LENGTH } from '../roles.ts';
import { emailSchema, roleSchema } from './people.ts';

const sessionSchema = z.object({
  user: z.string(),
  email: z.string().nullable(),
  role: roleSchema,
  hasPassword: z.boolean(),
});
export type Session = z.infer<typeof sessionSchema>;

const code = z.string().trim().max(256);
const password = z.string().max(256);
const newPassword = password.min(MIN_PASSWORD_LENGTH, `A password needs at least ${MIN_PASSWORD_LENGTH} characters`);

export const authRoutes = {
  'GET /sign-in-methods': {
    summary: 'Read how people sign in here. `oidc` names the provider',
    role: 'anyone',
    response: z.object({ password: z.boolean(), oidc: z.string().nullable() }),
  },
  'POST /sign-in-links': {
    summary: 'Make a single-use link, `<url>/sign-in#<code>`, that signs a browser in as the local admin',
    role: 'admin',
    status: 201,
    response: z.object({ url: z.string(), expiresAt: z.iso.datetime() }),
  },
  'POST /session': {
    summary: "Trade a sign-in link's code for a session cookie",
    role: 'anyone',
    body: z.strictObject({ code }),
    response: sessionSchema,
  },
  'POST /session/password': {
    summary: 'Sign in with a password',
    role: 'anyone',
    audit: ['email'],
    body: z.strictObject({ email: emailSchema, password }),
    response: sessionSchema,
  },
  'POST /session/oidc/start': {
    summary: 'Begin a sign-in at the OIDC provider, which sends the browser back to `/sign-in/oidc`',
    role: 'anyone',
    audit: false,
    response: z.object({ url: z.string() }),
  },
  'POST /session/oidc': {
    summary: 'Finish that sign-in with the query string that the provider sent back',
    role: 'anyone',
    body: z.strictObject({ search: z.string() }),
    response: sessionSchema,
  },
  'POST /invitations/read': {
    summary: "Read what an invitation's code is for. `isReset` marks a password link",
    role: 'anyone',
    audit: false,
    body: z.strictObject({ code }),
    response: z.object({ email: z.string(), role: roleSchema, invitedBy: z.string(), isReset: z.boolean() }),
  },
  'POST /invitations/accept': {
    summary: "Trade an invitation's code and a new password for a session cookie",
    role: 'anyone',
    body: z.strictObject({ code, password: newPassword }),
    response: sessionSchema,
  },
  'GET /session': { summary: 'Read who is signed in', role: 'viewer', response: sessionSchema },
  'DELETE /session': { summary: 'Sign out', role: 'viewer', response: z.object({}) },
  'PUT /password': {
    summary: 'Change your password, and end your other sessions',
    role: 'viewer',
    body: z.strictObject({ current: password, password: newPassword }),
    response: z.object({}),
  },
} as const;
