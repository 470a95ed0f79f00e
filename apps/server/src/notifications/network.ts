import { lookup } from 'node:dns/promises';
import { readPrivateHosts, type AddressRules } from './address-rules.ts';

export interface Network extends AddressRules {
  proxy: { httpProxy: string; httpsProxy: string; noProxy: string };
}

export const readNetwork = (env: NodeJS.ProcessEnv): Network => ({
  privateHosts: readPrivateHosts(env),
  resolve: async (hostname) => (await lookup(hostname, { all: true })).map(({ address }) => address),
  proxy: {
    httpProxy: env.http_proxy ?? env.HTTP_PROXY ?? '',
    httpsProxy: env.https_proxy ?? env.HTTPS_PROXY ?? '',
    noProxy: env.no_proxy ?? env.NO_PROXY ?? '',
  },
});
