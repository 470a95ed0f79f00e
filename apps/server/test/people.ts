import { createClient } from '@slipway/contract/client';

export const PASSWORD = 'correct horse battery';
export const codeOf = ({ url }) => new URL(url).hash.slice(1);

let browsers = 0;

/** A client that keeps its cookies. A server that trusts loopback as a proxy sees each at an address of its own. */
export function openBrowser({ url }, address = `2001:db8:${++browsers}::1`) {
  const cookies = new Map();
  const headers = () => ({ cookie: [...cookies.values()].join('; '), 'x-forwarded-for': address });
  const api = createClient({
    url,
    async fetch(to, init) {
      const response = await fetch(to, { ...init, headers: { ...init.headers, ...headers() } });
      for (const line of response.headers.getSetCookie()) cookies.set(line.split('=')[0], line.split(';')[0]);
      return response;
    },
  });
  return { api, headers };
}

/** Invites `name`, who accepts in a browser and makes a token there. */
export async function addPerson(server, name, role = 'member') {
  const email = `${name}@example.com`;
  const code = codeOf(await server.api('POST /invitations', { body: { email, role } }));
  const browser = openBrowser(server);
  await browser.api('POST /invitations/accept', { body: { code, password: PASSWORD } });
  const { token, id: tokenId } = await browser.api('POST /tokens', { body: { name: 'laptop' } });
  return { name, email, code, browser, token, tokenId, api: createClient({ url: server.url, token }) };
}
