import { emailSchema } from '@slipway/contract/api/people';
import { messageOf, SlipwayError } from '@slipway/contract/errors';
import * as client from 'openid-client';
import type { OidcSettings } from './oidc-settings.ts';
import { signInRefused } from './sessions.ts';

const TIMEOUT_SECONDS = 15;

/** What the browser keeps between leaving for the provider and coming back. */
export interface OidcChecks {
  redirectUri: string;
  pkceCodeVerifier: string;
  expectedState: string;
  expectedNonce: string;
}

export interface OidcIdentity {
  issuer: string;
  subject: string;
  /** Undefined unless the provider has verified it. */
  email: string | undefined;
}

export class OidcProvider {
  readonly settings: OidcSettings;
  #configuration: Promise<client.Configuration> | undefined;

  constructor(settings: OidcSettings) {
    this.settings = settings;
  }

  async begin(redirectUri: string): Promise<{ url: string; checks: OidcChecks }> {
    const checks = {
      redirectUri,
      pkceCodeVerifier: client.randomPKCECodeVerifier(),
      expectedState: client.randomState(),
      expectedNonce: client.randomNonce(),
    };
    const { href } = client.buildAuthorizationUrl(await this.#configure(), {
      redirect_uri: redirectUri,
      scope: 'openid email',
      state: checks.expectedState,
      nonce: checks.expectedNonce,
      code_challenge: await client.calculatePKCECodeChallenge(checks.pkceCodeVerifier),
      code_challenge_method: 'S256',
    });
    return { url: href, checks };
  }

  async finish(search: string, { redirectUri, ...checks }: OidcChecks): Promise<OidcIdentity> {
    const configuration = await this.#configure();
    try {
      const callback = Object.assign(new URL(redirectUri), { search });
      const tokens = await client.authorizationCodeGrant(configuration, callback, checks);
      // With a nonce expected, a reply without an ID token has been refused.
      const token = tokens.claims() as client.IDToken;
      // Providers may keep the address out of the ID token.
      const claims =
        'email_verified' in token ? token : await client.fetchUserInfo(configuration, tokens.access_token, token.sub);
      const email = claims.email_verified === true ? emailSchema.safeParse(claims.email).data : undefined;
      return { issuer: token.iss, subject: token.sub, email };
    } catch (cause) {
      const reason = cause instanceof Error && 'error' in cause ? String(cause.error) : messageOf(cause);
      const nextStep = 'Sign in again. If it fails again, ask an admin to check the SLIPWAY_OIDC_ settings.';
      throw signInRefused(`The sign-in at ${this.settings.issuer.host} did not succeed: ${reason}.`, nextStep, cause);
    }
  }

  /** Read at first use, so that Slipway starts while the provider is down. A failure is not kept. */
  #configure(): Promise<client.Configuration> {
    return (this.#configuration ??= discover(this.settings).catch((cause: unknown) => {
      this.#configuration = undefined;
      const message = `Could not read the OIDC provider at ${this.settings.issuer.href}: ${messageOf(cause)}.`;
      const nextStep = 'Try again, or ask an admin to check SLIPWAY_OIDC_ISSUER.';
      throw new SlipwayError({ code: 'oidc-unavailable', message, nextStep }, { cause });
    }));
  }
}

function discover({ issuer, clientId, clientSecret }: OidcSettings): Promise<client.Configuration> {
  // Basic is the standard's default, and holds unless the provider lists its methods without it.
  const authenticate: client.ClientAuth = (server, ...request) => {
    const takesBasic = server.token_endpoint_auth_methods_supported?.includes('client_secret_basic') ?? true;
    return (takesBasic ? client.ClientSecretBasic : client.ClientSecretPost)(clientSecret)(server, ...request);
  };
  return client.discovery(issuer, clientId, undefined, clientSecret ? authenticate : client.None(), {
    timeout: TIMEOUT_SECONDS,
    // The settings allow plain HTTP on loopback only.
    execute: issuer.protocol === 'http:' ? [client.allowInsecureRequests] : [],
  });
}
