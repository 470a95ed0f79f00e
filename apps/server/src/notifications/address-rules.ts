import type { LookupAddress } from 'node:dns';
import { isIP } from 'node:net';
import { SlipwayError } from '@slipway/contract/errors';
import { addressIn, isLinkLocalOrMetadata, isPublic } from '@slipway/system/addresses';

const PRIVATE_HOSTS = 'SLIPWAY_NOTIFY_PRIVATE_HOSTS';

export interface AddressRules {
  /** As `host` or `host:port`. Whoever runs the server sets them, so that the dashboard is no way into its network. */
  privateHosts: readonly string[];
  resolve: (hostname: string) => Promise<string[]>;
}

export const readPrivateHosts = (env: NodeJS.ProcessEnv): string[] =>
  (env[PRIVATE_HOSTS] ?? '')
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean);

const refuse = (message: string, nextStep: string): SlipwayError =>
  new SlipwayError({ code: 'address-refused', message, nextStep });

/** The addresses that a message to this URL may go to. Connect to these, since the name may resolve otherwise next time. */
export async function checkAddress(url: URL, { privateHosts, resolve }: AddressRules): Promise<LookupAddress[]> {
  const { hostname, host, protocol } = url;
  const port = url.port || (protocol === 'https:' ? '443' : '80');
  const isListed = privateHosts.includes(hostname) || privateHosts.includes(`${hostname}:${port}`);
  const listIt = `add ${host} to \`${PRIVATE_HOSTS}\` in the server's environment`;
  if (url.username || url.password) {
    throw refuse('The address has a user name or password.', 'Leave them out. A receiver can check the signature.');
  }
  if (protocol !== 'https:' && !isListed) {
    throw refuse(`${host} would get tickets' text without encryption.`, `Use https, or ${listIt}.`);
  }

  const literal = addressIn(hostname);
  const addresses = literal ? [literal] : await resolve(hostname).catch(() => []);
  if (addresses.length === 0) {
    const nextStep = "Check its spelling, and the server's DNS.";
    throw new SlipwayError({ code: 'unknown-host', message: `The name ${hostname} does not resolve.`, nextStep });
  }
  if (addresses.some(isLinkLocalOrMetadata)) {
    throw refuse(`${hostname} is a link-local or cloud metadata address.`, 'Use another address.');
  }
  if (!isListed && !addresses.every(isPublic)) {
    throw refuse(`${hostname} is not a public address.`, `If Slipway should reach it, ${listIt}.`);
  }
  return addresses.map((address) => ({ address, family: isIP(address) }));
}
