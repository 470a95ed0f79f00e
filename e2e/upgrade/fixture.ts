import { createReadStream, createWriteStream } from 'node:fs';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { fileURLToPath } from 'node:url';
import { constants, createBrotliCompress, createBrotliDecompress } from 'node:zlib';
import { temporaryFolder } from '@slipway/testkit/repositories';
import { execa } from 'execa';

/** One archive for each release. It holds `home`, the project's `remote.git` and `facts.json`. */
export const FIXTURES = fileURLToPath(new URL('homes', import.meta.url));

export const GIT_TOKEN = 'made-up-token-for-the-git-server';
export const SECRET = 'made-up-secret-for-runs';
export const MEMBER = { email: 'member@example.com', password: 'made-up password of a member' };

/** What the release said about its home just before it stopped. A later one may add fields, and must keep these. */
export interface Facts {
  madeAt: number;
  gitServer: string;
  memberToken: string;
  /** Ticket keys, by what each is there to show. */
  keys: Record<'inReview' | 'merged' | 'asking' | 'failed' | 'unpushed' | 'removed' | 'backlog', string>;
  /** Replies to GET requests, by path under the API. */
  replies: Record<string, unknown>;
}

export async function pack(folder: string, file: string): Promise<void> {
  const tar = execa('tar', ['--create', '--sort=name', '--owner=0', '--group=0', '--numeric-owner', '.'], {
    cwd: folder,
    buffer: false,
  });
  const params = { [constants.BROTLI_PARAM_QUALITY]: 9, [constants.BROTLI_PARAM_LGWIN]: 24 };
  await Promise.all([tar, pipeline(tar.stdout, createBrotliCompress({ params }), createWriteStream(file))]);
}

export async function unpack(file: string): Promise<{ folder: string; facts: Facts }> {
  const folder = await temporaryFolder();
  const input = createReadStream(file).pipe(createBrotliDecompress());
  await execa('tar', ['--extract', '--no-same-owner', '--warning=no-timestamp'], { cwd: folder, input });
  return { folder, facts: JSON.parse(await readFile(path.join(folder, 'facts.json'), 'utf8')) as Facts };
}

export async function read({ url, token }: { url: string; token: string }, route: string): Promise<unknown> {
  const response = await fetch(`${url}/api/v1${route}`, { headers: { authorization: `Bearer ${token}` } });
  if (!response.ok) throw new Error(`GET ${route} failed: ${await response.text()}`);
  return response.json();
}
