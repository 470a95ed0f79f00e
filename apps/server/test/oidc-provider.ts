import { serveOnLoopback } from '@slipway/testkit/loopback';
import { Provider } from 'oidc-provider';

/** A real provider, whose sign-in page a header replaces. */
export async function startProvider() {
  let handle = async (_request, response) => void response.writeHead(503).end();
  const server = await serveOnLoopback((request, response) => handle(request, response));
  const client = { client_id: 'slipway', client_secret: 'a secret: with odd+characters' };
  const accounts = new Map();
  let provider;

  async function logIn(request, response) {
    const accountId = request.headers['x-account'];
    const grant = new provider.Grant({ accountId, clientId: client.client_id });
    grant.addOIDCScope('openid email');
    const result = { login: { accountId }, consent: { grantId: await grant.save() } };
    await provider.interactionFinished(
      request,
      response,
      accounts.has(accountId) ? result : { error: 'access_denied' },
    );
  }

  return {
    close: server.close,
    env: {
      SLIPWAY_OIDC_ISSUER: server.url,
      SLIPWAY_OIDC_CLIENT_ID: client.client_id,
      SLIPWAY_OIDC_CLIENT_SECRET: client.client_secret,
    },
    /** Until this, the provider is down. */
    register(slipwayUrl) {
      provider = new Provider(server.url, {
        clients: [{ ...client, redirect_uris: [`${slipwayUrl}/sign-in/oidc`] }],
        claims: { email: ['email', 'email_verified'] },
        pkce: { required: () => true },
        features: { devInteractions: { enabled: false } },
        ttl: { Interaction: 600, Session: 600, Grant: 600, AccessToken: 600, IdToken: 600 },
        findAccount: (_context, accountId) => ({ accountId, claims: () => accounts.get(accountId) }),
      });
      const serve = provider.callback();
      handle = (request, response) => (request.url.startsWith('/interaction/') ? logIn : serve)(request, response);
    },
    /** Follows the provider's redirects, and gives the query string that it sends back. Without claims, declines. */
    async authorize(url, claims) {
      if (claims) accounts.set(claims.sub, claims);
      const cookies = new Map();
      let next = new URL(url);
      while (next.origin === server.url) {
        const headers = { cookie: [...cookies.values()].join('; '), 'x-account': claims?.sub ?? 'nobody' };
        const response = await fetch(next, { redirect: 'manual', headers });
        if (response.status !== 303) throw new Error(await response.text());
        for (const line of response.headers.getSetCookie()) cookies.set(line.split('=')[0], line.split(';')[0]);
        next = new URL(response.headers.get('location'), next);
      }
      return next.search;
    },
  };
}
