import { z } from 'zod';
import { limits } from '../limits.ts';
import { nameSchema } from '../names.ts';
import { problemSchema } from '../problem.ts';
import { projectSettingsSchema, resolvedSettingsSchema, variableNameSchema } from '../settings.ts';

export const codeHostSchema = z.enum(['github', 'gitlab', 'gitea', 'git']);
export type CodeHostKind = z.infer<typeof codeHostSchema>;

export const secretScopeSchema = z.enum(['setup', 'run']);

export const projectSchema = z.object({
  name: z.string(),
  remote: z.string(),
  target: z.string(),
  codeHost: codeHostSchema,
  apiUrl: z.string().nullable(),
  hasToken: z.boolean(),
  /** Set if it signs in as a GitHub App. */
  appId: z.string().nullable(),
  /** The server's copy, before `.slipway.yml` is applied. */
  settings: projectSettingsSchema,
  secrets: z.array(z.object({ name: z.string(), scope: secretScopeSchema })),
});
export type Project = z.infer<typeof projectSchema>;

/** One step of a connection test. */
export const connectionCheckSchema = z.object({
  name: z.string(),
  ok: z.boolean(),
  /** False if Slipway works without it, and only does less. */
  required: z.boolean(),
  problem: problemSchema.nullable(),
});
export type ConnectionCheck = z.infer<typeof connectionCheckSchema>;

export const connectionTestSchema = z.object({ ok: z.boolean(), checks: z.array(connectionCheckSchema) });
export type ConnectionTest = z.infer<typeof connectionTestSchema>;

const params = z.object({ name: z.string() });
const secretParams = params.extend({ secret: variableNameSchema });
const token = z
  .string()
  .trim()
  .regex(/^[!-~]{1,4096}$/, 'Expected a token, with no spaces');
const target = z.string().trim().min(1).max(255);
const apiUrl = z
  .url({ protocol: /^https?$/ })
  .max(2048)
  .regex(/^[^@?#]*$/, 'Expected a URL with no user, password or query');
const app = z.strictObject({
  id: z
    .string()
    .trim()
    .regex(/^[\w.]{1,64}$/, "Expected the App's id or client id"),
  privateKey: z.string().min(1).max(limits.appKeyCharacters),
});

export const projectRoutes = {
  'POST /projects': {
    summary: 'Add a project, after checking that its remote and target branch can be read',
    role: 'admin',
    audit: ['target', 'codeHost'],
    status: 201,
    body: z.strictObject({
      /** A URL, or an absolute path on the runner's machine. */
      source: z.string().trim().min(1).max(2048),
      name: nameSchema.optional(),
      target: target.optional(),
      codeHost: codeHostSchema.optional(),
      apiUrl: apiUrl.optional(),
      token: token.optional(),
      /** A GitHub App that is installed on the repository, in place of a token. */
      app: app.optional(),
      /** The runner that reads it first, and for a path the one that has it. By default your own are tried. */
      runner: z.string().max(100).optional(),
      /** Answer with the project that already has this remote, if there is one. */
      reuse: z.boolean().default(false),
    }),
    response: projectSchema,
  },
  'GET /projects': { summary: 'List projects', role: 'viewer', response: z.array(projectSchema) },
  'GET /projects/:name': { summary: 'Read a project', role: 'viewer', params, response: projectSchema },
  'PATCH /projects/:name': {
    summary: 'Change a project. `settings` replaces all of its settings, and null removes a token, App or API URL',
    role: 'admin',
    audit: ['target', 'codeHost'],
    params,
    body: z
      .strictObject({
        target,
        codeHost: codeHostSchema,
        apiUrl: apiUrl.nullable(),
        token: token.nullable(),
        app: app.nullable(),
        settings: projectSettingsSchema,
      })
      .partial(),
    response: projectSchema,
  },
  'POST /projects/:name/test': {
    summary: 'Try each permission that the project needs on its code host. It changes nothing',
    role: 'admin',
    params,
    response: connectionTestSchema,
  },
  'GET /projects/:name/settings': {
    summary: 'Read the settings that a run would get now, and where each comes from',
    role: 'viewer',
    params,
    response: resolvedSettingsSchema,
  },
  'PUT /projects/:name/secrets/:secret': {
    summary: 'Store a secret, encrypted. It is never read back',
    role: 'admin',
    audit: ['scope'],
    params: secretParams,
    body: z.strictObject({
      value: z.string().min(6, 'A secret needs at least 6 characters, or masking it would garble logs').max(65_536),
      scope: secretScopeSchema,
    }),
    response: projectSchema,
  },
  'DELETE /projects/:name/secrets/:secret': {
    summary: 'Remove a secret',
    role: 'admin',
    params: secretParams,
    response: projectSchema,
  },
} as const;
