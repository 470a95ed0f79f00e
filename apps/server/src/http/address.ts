import { once } from 'node:events';
import { createServer, isIPv6, type AddressInfo } from 'node:net';
import { hasCode, messageOf, SlipwayError } from '@slipway/contract/errors';
import type { FastifyInstance } from 'fastify';
import { z } from 'zod';
import { readOidcSettings } from '../auth/oidc-settings.ts';
import type { Site } from '../auth/origin.ts';

export async function checkCanListen(host: string, port: number): Promise<void> {
  const probe = createServer((socket) => socket.destroy());
  try {
    await once(probe.listen({ host, port }), 'listening');
  } catch (error) {
    throw cannotListen(error, host, port);
  }
  await once(probe.close(), 'close');
}

/** Resolves to the URL at which this machine reaches the server. */
export async function listen(app: FastifyInstance, host: string, port: number): Promise<string> {
  await app.ready();
  try {
    await app.listen({ host, port });
  } catch (error) {
    throw cannotListen(error, host, port);
  }
  const name = host === '0.0.0.0' || host === '::' ? '127.0.0.1' : host;
  return `http://${isIPv6(name) ? `[${name}]` : name}:${(app.server.address() as AddressInfo).port}`;
}

function cannotListen(cause: unknown, host: string, port: number): SlipwayError {
  const problem = hasCode(cause, 'EADDRINUSE')
    ? {
        code: 'port-in-use',
        message: `Port ${port} on ${host} is in use by another program.`,
        nextStep: 'Stop that program, or choose another port with --port.',
      }
    : {
        code: 'cannot-listen',
        message: `Could not listen on port ${port} of ${host}: ${messageOf(cause)}`,
        nextStep: "Give one of this machine's addresses with --host, and a port from 1024 to 65535 with --port.",
      };
  return new SlipwayError(problem, { cause });
}

export const readSite = (host: string, env: NodeJS.ProcessEnv): Site => ({
  host,
  publicUrl: readPublicUrl(env),
  oidc: readOidcSettings(env),
  trustedProxies: readTrustedProxies(env),
});

function readTrustedProxies({ SLIPWAY_TRUSTED_PROXIES: list }: NodeJS.ProcessEnv): string[] | undefined {
  if (!list) return undefined;
  const proxies = list.split(',').map((proxy) => proxy.trim());
  if (z.array(z.union([z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()])).safeParse(proxies).success) return proxies;
  throw new SlipwayError({
    code: 'invalid-trusted-proxies',
    message: `SLIPWAY_TRUSTED_PROXIES is "${list}", which is not a list of IP addresses and ranges.`,
    nextStep: 'Set it to a list such as 127.0.0.1,10.0.0.0/24, or unset it.',
  });
}

/** The address that people use, where a proxy or a DNS name stands in front of the server. */
function readPublicUrl({ SLIPWAY_PUBLIC_URL: url }: NodeJS.ProcessEnv): URL | undefined {
  if (!url) return undefined;
  if (/^https?:\/\/[^/]+\/?$/i.test(url) && URL.canParse(url)) return new URL(url);
  throw new SlipwayError({
    code: 'invalid-public-url',
    message: `SLIPWAY_PUBLIC_URL is "${url}", which is not an HTTP address without a path.`,
    nextStep: 'Set it to an address such as https://slipway.example.com, or unset it.',
  });
}
