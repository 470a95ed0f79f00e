import { createHash } from 'node:crypto';
import type { Finding } from '@slipway/contract/work';

/** `content` is the id of the object in question, so that an approval lapses when that changes. */
export function findingOf(kind: Finding['kind'], path: string | null, content: string, detail: string): Finding {
  const fingerprint = createHash('sha256')
    .update(JSON.stringify([kind, path, content]))
    .digest('hex')
    .slice(0, 32);
  return { kind, fingerprint, path, detail };
}
