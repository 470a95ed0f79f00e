import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from 'node:crypto';
import { SlipwayError } from '@slipway/contract/errors';
import type { Key } from '../operations/key.ts';

const NONCE_BYTES = 12;
const TAG_BYTES = 16;

export interface Vault {
  seal(text: string): string;
  /** `what` names the value in the error. */
  unseal(sealed: string, what: string): string;
  /** The result unseals only with the same `place`. */
  sealBytes(bytes: Uint8Array, place: string): Buffer<ArrayBuffer>;
  unsealBytes(sealed: Uint8Array, what: string, place: string): Buffer;
  /** The same at every start, so that it need not be stored. */
  deriveToken(purpose: string): string;
}

/** The key lies outside the database, so that a copy of the database gives nothing away. */
export function openVault({ bytes: master, source }: Key): Vault {
  const derive = (purpose: string): Buffer => Buffer.from(hkdfSync('sha256', master, '', purpose, 32));
  const key = derive('secrets');

  const sealBytes: Vault['sealBytes'] = (bytes, place) => {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv('aes-256-gcm', key, nonce).setAAD(Buffer.from(place));
    return Buffer.concat([nonce, cipher.update(bytes), cipher.final(), cipher.getAuthTag()]);
  };
  const unsealBytes: Vault['unsealBytes'] = (bytes, what, place) => {
    try {
      const decipher = createDecipheriv('aes-256-gcm', key, bytes.subarray(0, NONCE_BYTES)).setAAD(Buffer.from(place));
      decipher.setAuthTag(bytes.subarray(-TAG_BYTES));
      return Buffer.concat([decipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES)), decipher.final()]);
    } catch (cause) {
      throw new SlipwayError(
        {
          code: 'secret-unreadable',
          message: `Could not decrypt ${what}: it was not stored with the key in ${source}.`,
          nextStep: 'Set the value again.',
        },
        { cause },
      );
    }
  };

  return {
    sealBytes,
    unsealBytes,
    seal: (text) => sealBytes(Buffer.from(text), '').toString('base64'),
    unseal: (sealed, what) => unsealBytes(Buffer.from(sealed, 'base64'), what, '').toString(),
    deriveToken: (purpose) => `slipway_${derive(`token for ${purpose}`).toString('base64url')}`,
  };
}
