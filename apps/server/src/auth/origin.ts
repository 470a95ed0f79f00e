import type { IncomingHttpHeaders } from 'node:http';
import { isIP } from 'node:net';
import { hostname as machineName } from 'node:os';
import type { Problem } from '@slipway/contract/errors';
import type { OidcSettings } from './oidc-settings.ts';

export interface Site {
  /** The name or address that the server listens on. */
  host: string;
  publicUrl: URL | undefined;
  oidc?: OidcSettings;
  /** Addresses and ranges whose X-Forwarded-For is believed. */
  trustedProxies?: string[];
}

/** Where links lead. `checkHost` has accepted the host. */
export const originOf = ({ host }: { host: string }, { publicUrl }: Site): string =>
  publicUrl?.origin ?? `http://${host}`;

const parse = (url: string): URL | undefined => (URL.canParse(url) ? new URL(url) : undefined);

/** Stops DNS rebinding, which needs a name that a stranger controls. An address is no such name. */
export function checkHost({ host = '' }: IncomingHttpHeaders, site: Site): Problem | undefined {
  const name = parse(`http://${host}`)?.hostname ?? '';
  if (isIP(name.replace(/^\[|\]$/g, '')) || name === 'localhost' || name.endsWith('.localhost')) return undefined;
  if ([site.host, site.publicUrl?.hostname, machineName()].some((own) => own?.toLowerCase() === name)) return undefined;
  return {
    code: 'host-refused',
    message: `Slipway does not answer to the name "${name}".`,
    nextStep: 'Use the address that it printed, or start it with SLIPWAY_PUBLIC_URL set to this one.',
  };
}

/** Stops forged requests. SameSite is not enough: to a browser, every port of localhost is the same site. */
export function checkOrigin(headers: IncomingHttpHeaders, site: Site): Problem | undefined {
  const { origin, host } = headers;
  const isOwn =
    origin === undefined
      ? !['cross-site', 'same-site'].includes(String(headers['sec-fetch-site']))
      : origin === site.publicUrl?.origin || (host !== undefined && parse(origin)?.host === host.toLowerCase());
  if (isOwn) return undefined;
  return {
    code: 'origin-refused',
    message: "Another site's page may not call this API.",
    nextStep: "Use Slipway's own dashboard. Behind a proxy, set SLIPWAY_PUBLIC_URL to the address in the browser.",
  };
}
