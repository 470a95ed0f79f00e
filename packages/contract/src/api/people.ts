import { z } from 'zod';
import { ROLES, type Role } from '../roles.ts';

/** The person behind a request. Names are unique, and never change. */
export interface Actor {
  id: string;
  name: string;
  role: Role;
}

export const roleSchema = z.enum(ROLES);
/** Checked before it is put in lower case, which would turn the Kelvin sign into a k. */
export const emailSchema = z.string().trim().max(254).check(z.email()).toLowerCase();

const personSchema = z.object({
  name: z.string(),
  /** Null for the local admin. */
  email: z.string().nullable(),
  role: roleSchema,
  disabled: z.boolean(),
  signsInWith: z.array(z.enum(['password', 'oidc', 'link'])),
  createdAt: z.iso.datetime(),
});
export type Person = z.infer<typeof personSchema>;

const invitationSchema = z.object({
  email: z.string(),
  role: roleSchema,
  invitedBy: z.string(),
  expiresAt: z.iso.datetime(),
});
export type Invitation = z.infer<typeof invitationSchema>;
const invitationLinkSchema = invitationSchema.extend({ url: z.string() });

const tokenSchema = z.object({
  id: z.string(),
  name: z.string(),
  createdAt: z.iso.datetime(),
  /** To the hour. */
  usedAt: z.iso.datetime().nullable(),
  expiresAt: z.iso.datetime().nullable(),
});
export type ApiToken = z.infer<typeof tokenSchema>;

const auditEntrySchema = z.object({
  id: z.int(),
  at: z.iso.datetime(),
  /** Null if nobody was signed in. */
  actor: z.string().nullable(),
  /** The route, such as `POST /tickets/:key/cancel`. */
  action: z.string(),
  details: z.record(z.string(), z.string()),
  /** The reply's HTTP status. */
  status: z.int(),
  address: z.string(),
});
export type AuditEntry = z.infer<typeof auditEntrySchema>;

const params = z.object({ name: z.string() });

export const peopleRoutes = {
  'GET /people': { summary: 'List people', role: 'admin', response: z.array(personSchema) },
  'PATCH /people/:name': {
    summary: "Change a person's role. Disabling them ends their sessions, tokens and runners",
    role: 'admin',
    audit: ['role', 'disabled'],
    params,
    body: z.strictObject({ role: roleSchema, disabled: z.boolean() }).partial(),
    response: personSchema,
  },
  'POST /people/:name/password-link': {
    summary: 'Make a single-use link with which a person sets a new password',
    role: 'admin',
    status: 201,
    params,
    response: invitationLinkSchema,
  },
  'POST /invitations': {
    summary: 'Make a single-use link with which a person joins. It replaces an earlier one for that address',
    role: 'admin',
    audit: ['email', 'role'],
    status: 201,
    body: z.strictObject({
      email: emailSchema,
      role: roleSchema.default('member'),
      days: z.int().min(1).max(30).default(7),
    }),
    response: invitationLinkSchema,
  },
  'GET /invitations': {
    summary: 'List the invitations and password links that can still be used',
    role: 'admin',
    response: z.array(invitationSchema),
  },
  'DELETE /invitations/:email': {
    summary: 'Withdraw an invitation',
    role: 'admin',
    params: z.object({ email: emailSchema }),
    response: z.object({ email: z.string() }),
  },
  'POST /tokens': {
    summary: 'Make an API token that acts as you. It is shown only this once',
    role: 'viewer',
    status: 201,
    body: z.strictObject({
      name: z.string().trim().min(1).max(100),
      /** Null for a token that lasts until it is revoked. */
      days: z.int().min(1).max(3650).nullable().default(90),
    }),
    response: tokenSchema.extend({ token: z.string() }),
  },
  'GET /tokens': { summary: 'List your API tokens', role: 'viewer', response: z.array(tokenSchema) },
  'DELETE /tokens/:id': {
    summary: 'Revoke one of your API tokens',
    role: 'viewer',
    params: z.object({ id: z.uuid() }),
    response: z.object({ id: z.string() }),
  },
  'GET /audit': {
    summary: 'Read who did what, newest first',
    role: 'admin',
    query: z.object({
      limit: z.coerce.number<number>().int().min(1).max(1000).default(100),
      cursor: z
        .string()
        .regex(/^\d{1,9}$/, 'Expected the nextCursor of an earlier page')
        .optional(),
      person: z.string().optional(),
    }),
    response: z.object({ items: z.array(auditEntrySchema), nextCursor: z.string().nullable() }),
  },
} as const;
