import { createPrivateKey } from 'node:crypto';
import { SlipwayError } from '@slipway/contract/errors';

/** Takes a key as people paste it: with other line ends, indented, or on one line with `\n` or spaces. */
export function readAppKey(text: string): string {
  const [, label, content = ''] = /-----BEGIN ([A-Z ]+)-----([^]*?)-----END/.exec(text) ?? [];
  const lines = content.replace(/\\[rn]|\s/g, '').replace(/.{64}/g, '$&\n');
  try {
    const key = createPrivateKey(`-----BEGIN ${label}-----\n${lines.trim()}\n-----END ${label}-----\n`);
    if (key.asymmetricKeyType === 'rsa') return key.export({ type: 'pkcs8', format: 'pem' }).toString();
  } catch {
    // OpenSSL's words would not help.
  }
  throw new SlipwayError({
    code: 'bad-app-key',
    message: "That is not a GitHub App's private key, which is an RSA key in PEM form.",
    nextStep: 'Use the whole .pem file from "Generate a private key" in the App\'s settings.',
  });
}
