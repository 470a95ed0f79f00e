import { createHash, createHmac, timingSafeEqual } from 'node:crypto';
import type { Headers } from './tracker.ts';

const hmacOf = (secret: string, content: string | Buffer): Buffer =>
  createHmac('sha256', secret).update(content).digest();

const digestOf = (text: string): Buffer => createHash('sha256').update(text).digest();

/** In constant time, whatever the lengths. */
export const isSameSecret = (given: Headers[string], expected: string): boolean =>
  typeof given === 'string' && timingSafeEqual(digestOf(given), digestOf(expected));

/** `given` is the HMAC-SHA256 in hex, bare or after `sha256=`. */
export function isSigned(given: Headers[string], secret: string, content: string | Buffer): boolean {
  const hex = typeof given === 'string' ? /^(?:sha256=)?([0-9a-f]{64})$/i.exec(given)?.[1] : undefined;
  return hex !== undefined && timingSafeEqual(Buffer.from(hex, 'hex'), hmacOf(secret, content));
}

/** GitHub and Gitea can send the JSON as the field `payload` of a form. */
export function payloadOf(body: Buffer, headers: Headers): string {
  const text = body.toString().replace(/^\uFEFF/, '');
  const isForm = String(headers['content-type']).startsWith('application/x-www-form-urlencoded');
  return isForm && text.startsWith('payload=') ? (new URLSearchParams(text).get('payload') ?? '') : text;
}

export const verifyHeader =
  (header: string) =>
  (body: Buffer, headers: Headers, secret: string): string | undefined =>
    isSigned(headers[header], secret, body) ? payloadOf(body, headers) : undefined;
