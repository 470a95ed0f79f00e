import { mkdir } from 'node:fs/promises';
import { isIPv4 } from 'node:net';
import path from 'node:path';
import { SlipwayError } from '@slipway/contract/errors';
import { readTextIfExists, writePrivateFile } from '@slipway/system/files';

/** What `runner join` leaves on a machine. */
export interface Credential {
  url: string;
  id: string;
  name: string;
  token: string;
}

const fileIn = (home: string): string => path.join(home, 'runner', 'credential.json');

export async function readCredential(home: string): Promise<Credential | undefined> {
  const text = await readTextIfExists(fileIn(home));
  return text === undefined ? undefined : (JSON.parse(text) as Credential);
}

export async function requireCredential(home: string): Promise<Credential> {
  const credential = await readCredential(home);
  if (credential) return credential;
  throw new SlipwayError({
    code: 'not-joined',
    message: `No runner has joined a server from ${home}.`,
    nextStep: 'Run `slipway runner invite`, or add a runner in the dashboard, and paste the command that it gives.',
  });
}

export async function writeCredential(home: string, credential: Credential): Promise<void> {
  await mkdir(path.dirname(fileIn(home)), { recursive: true, mode: 0o700 });
  await writePrivateFile(fileIn(home), `${JSON.stringify(credential)}\n`);
}

const isLoopback = (hostname: string): boolean =>
  hostname === 'localhost' || hostname === '[::1]' || (isIPv4(hostname) && hostname.startsWith('127.'));

/** The server's address as it is stored. Decided from the text alone, before anything is sent. */
export function checkServerUrl(given: string, { allowHttp }: { allowHttp: boolean }): string {
  const url = URL.canParse(given) ? new URL(given) : undefined;
  if (!url || !['http:', 'https:'].includes(url.protocol) || url.username || url.password) {
    throw new SlipwayError({
      code: 'invalid-address',
      message: "The server's address must be an http or https URL, with no user name.",
      nextStep: 'Give it as the dashboard has it, such as https://slipway.example.com.',
    });
  }
  if (url.protocol === 'http:' && !isLoopback(url.hostname) && !allowHttp) {
    throw new SlipwayError({
      code: 'plain-http',
      message: `${url.origin} is plain HTTP, so tokens, secrets and code would cross the network unencrypted.`,
      nextStep: 'Use its https address. On a network that is itself encrypted, such as a VPN, pass --allow-http.',
    });
  }
  return url.origin + url.pathname.replace(/\/+$/, '');
}
