import { roleSchema } from '@slipway/contract/api/people';
import { SlipwayError } from '@slipway/contract/errors';
import type { Role } from '@slipway/contract/roles';
import { z } from 'zod';

export interface OidcSettings {
  issuer: URL;
  clientId: string;
  clientSecret: string | undefined;
  /** People with a verified address in one of these join without an invitation, with `role`. */
  domains: string[];
  role: Role;
}

const variablesSchema = z.object({
  SLIPWAY_OIDC_ISSUER: z
    .url()
    .regex(/^(https:\/\/|http:\/\/(localhost|127\.0\.0\.1|\[::1\])(:\d+)?(\/|$))/, 'Expected an https address'),
  SLIPWAY_OIDC_CLIENT_ID: z.string('It is not set'),
  SLIPWAY_OIDC_CLIENT_SECRET: z.string().optional(),
  SLIPWAY_OIDC_DOMAINS: z
    .string()
    .regex(/^[a-z\d.-]+(\s*,\s*[a-z\d.-]+)*$/i, 'Expected domains such as example.com, separated by commas')
    .optional(),
  SLIPWAY_OIDC_ROLE: roleSchema.exclude(['admin']).default('viewer'),
});

export function readOidcSettings(env: NodeJS.ProcessEnv): OidcSettings | undefined {
  const given = Object.entries(env).filter(([name, value]) => name in variablesSchema.shape && value);
  if (given.length === 0) return undefined;
  const { data, error } = variablesSchema.safeParse(Object.fromEntries(given));
  if (error) {
    throw new SlipwayError({
      code: 'invalid-oidc-settings',
      message: error.issues.map(({ path, message }) => `${path.join('.')}: ${message}.`).join(' '),
      nextStep: 'Correct it as docs/people.md describes, or unset every SLIPWAY_OIDC_ variable.',
    });
  }
  return {
    issuer: new URL(data.SLIPWAY_OIDC_ISSUER),
    clientId: data.SLIPWAY_OIDC_CLIENT_ID,
    clientSecret: data.SLIPWAY_OIDC_CLIENT_SECRET,
    domains: data.SLIPWAY_OIDC_DOMAINS?.toLowerCase().split(/\s*,\s*/) ?? [],
    role: data.SLIPWAY_OIDC_ROLE,
  };
}
