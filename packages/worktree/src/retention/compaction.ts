import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import { commitIdSchema } from '@slipway/contract/work';
import { readTextIfExists, writePrivateFile } from '@slipway/system/files';
import { z } from 'zod';
import type { Clone } from '../clone/clone.ts';

/** One commit whose ancestors are all that removed tickets had pinned. */
export const KEPT_REF = 'refs/kept';
const PARENTS_PER_COMMIT = 500;
const MAX_PACKS = 16;
const MAX_LOOSE_OBJECTS = 1000;

const handedOffSchema = z.object({ head: commitIdSchema, fork: commitIdSchema });
const handedOffFile = ({ folders }: Clone, key: string): string => path.join(folders.clone, 'removed-tickets', key);

async function readPins({ git }: Clone): Promise<Map<string, Array<{ ref: string; id: string }>>> {
  const pins = new Map<string, Array<{ ref: string; id: string }>>();
  for (const line of await git.lines(['for-each-ref', '--format=%(refname) %(objectname)', 'refs/tickets/'])) {
    const [ref = '', id = ''] = line.split(' ');
    const key = ref.split('/')[2] ?? '';
    pins.set(key, [...(pins.get(key) ?? []), { ref, id }]);
  }
  return pins;
}

async function commitOver({ git }: Clone, commits: readonly string[]): Promise<string> {
  const tree = await git.text(['hash-object', '-w', '-t', 'tree', '--stdin'], { input: '' });
  let kept = await git.optional(['rev-parse', '-q', '--verify', KEPT_REF]);
  for (let at = 0; at < commits.length; at += PARENTS_PER_COMMIT) {
    const parents = [...(kept ? [kept] : []), ...commits.slice(at, at + PARENTS_PER_COMMIT)];
    // Git walks from the newest commit to the oldest, so with this date a fetch is done before it gets here.
    const person = 'Slipway <slipway@localhost> 0 +0000';
    const headers = [`tree ${tree}`, ...parents.map((id) => `parent ${id}`), `author ${person}`, `committer ${person}`];
    const input = `${headers.join('\n')}\n\nKeep what removed worktrees borrowed\n`;
    kept = await git.text(['hash-object', '-w', '-t', 'commit', '--stdin'], { input });
  }
  return kept ?? '';
}

/**
 * Every ref slows every fetch, so the pins of removed worktrees are folded into one. Their commits stay reachable,
 * and so survive even a `git gc --prune=now` that someone runs in the clone.
 */
export async function releasePins(
  clone: Clone,
  { archived, present }: Record<'archived' | 'present', ReadonlySet<string>>,
): Promise<void> {
  const isRemoved = (key: string): boolean =>
    !present.has(key) && (archived.has(key) || existsSync(handedOffFile(clone, key)));
  const tickets = [...(await readPins(clone))].filter(([key]) => isRemoved(key));
  if (tickets.length === 0) return;

  for (const [key, pins] of tickets) {
    const [head, fork] = ['head', 'fork'].map((name) => pins.find(({ ref }) => ref.endsWith(`/${key}/${name}`))?.id);
    if (!head || !fork) continue;
    await mkdir(path.dirname(handedOffFile(clone, key)), { recursive: true });
    await writePrivateFile(handedOffFile(clone, key), JSON.stringify({ head, fork }));
  }
  const pins = tickets.flatMap(([, own]) => own);
  const kept = await commitOver(clone, [...new Set(pins.map(({ id }) => id))]);
  await clone.git.text(['update-ref', KEPT_REF, kept]);
  // A pin that a new run has moved meanwhile fails the whole deletion, which the next sweep repeats.
  await clone.git.text(['update-ref', '--stdin'], {
    input: pins.map(({ ref, id }) => `delete ${ref} ${id}\n`).join(''),
  });
}

/** Pins a removed ticket's handed-off work again, until the next sweep, so that its diff can be read. */
export async function recallPins(clone: Clone, key: string): Promise<void> {
  const text = await readTextIfExists(handedOffFile(clone, key));
  if (text === undefined || (await clone.handedOff(key))) return;
  await clone.pin(key, [], handedOffSchema.parse(JSON.parse(text)));
}

/**
 * Rolls small packs and loose objects into larger packs. A geometric repack copies every object, reachable or not,
 * and leaves the large packs alone, so its cost follows what is new.
 */
export async function compactClone({ git }: Clone): Promise<void> {
  const counts = await git.text(['count-objects', '-v']);
  const count = (name: string): number => Number(new RegExp(`^${name}: (\\d+)`, 'm').exec(counts)?.[1]);
  if (count('packs') <= MAX_PACKS && count('count') <= MAX_LOOSE_OBJECTS) return;
  await git.text(['repack', '-q', '-d', '-n', '--geometric=2', '--no-write-bitmap-index'], {
    config: ['pack.threads=1'],
  });
  await git.text(['pack-refs', '--all']);
}
