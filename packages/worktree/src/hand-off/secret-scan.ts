import { setImmediate as letOthersRun } from 'node:timers/promises';
import type { Finding } from '@slipway/contract/work';
import type { KnownSecrets } from '@slipway/system/secrets';
import { ObjectReader } from '../clone/object-reader.ts';
import type { Git } from '../git.ts';
import { findingOf } from './finding.ts';
import type { Unpushed } from './unpushed.ts';

/** This much is scanned in one go, so that the runner's other runs never wait long. */
const WINDOW_BYTES = 256 * 1024;
/** More than the longest private key. */
const KEY_BYTES = 16 * 1024;
const PLACES_SHOWN = 5;

/** Secretlint has rules for these names alone. It is told no other name, since it would open a `.p12` on disk. */
const FILE_WITH_OWN_RULES = /(\.npmrc|package(-lock)?\.json)$/;

/** Something that a push would publish: a message, a path, or a file's content. */
interface Subject {
  /** The object that a waiver binds to. */
  id: string;
  path: string | null;
  label: string;
  bytes: number;
  /** Without it, the text is the object's content. */
  text?: string;
  ruleName?: string;
  /** Earlier contents. A value that one of them held is not this work's doing. */
  before: readonly string[];
}

interface Match {
  name: string;
  value: string;
  line: number;
}

function subjectsOf({ commits, contents }: Unpushed, sizes: ReadonlyMap<string, number>): Subject[] {
  const subjects: Subject[] = commits.map((id) => {
    const label = `The message of commit ${id.slice(0, 8)}`;
    return { id, path: null, label, bytes: sizes.get(id) ?? 0, before: [] };
  });
  for (const { commit, path, id, before, isNewBlob } of contents) {
    if (before.length === 0)
      subjects.push({ id, path, label: `The name of ${path}`, bytes: path.length, text: path, before });
    if (!isNewBlob) continue;
    const [label, ruleName] = [`${path} (commit ${commit.slice(0, 8)})`, FILE_WITH_OWN_RULES.exec(path)?.[0]];
    subjects.push({ id, path, label, bytes: sizes.get(id) ?? 0, ruleName, before });
  }
  return subjects;
}

/** A scan has a fixed cost that dwarfs a small file's, so small subjects are first scanned together. */
function* inBatches(subjects: readonly Subject[]): Generator<Subject[]> {
  let batch: Subject[] = [];
  let bytes = 0;
  for (const subject of subjects) {
    if (subject.ruleName || subject.bytes > WINDOW_BYTES) {
      yield [subject];
      continue;
    }
    batch.push(subject);
    bytes += subject.bytes;
    if (bytes < WINDOW_BYTES) continue;
    yield batch;
    [batch, bytes] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

function countLineEnds(content: Buffer): number {
  let count = 0;
  for (let at = content.indexOf('\n'); at >= 0; at = content.indexOf(0x0a, at + 1)) count++;
  return count;
}

/** Each value once, at its first place. */
async function* matchesIn(content: Buffer, secrets: KnownSecrets, ruleName = 'text'): AsyncGenerator<Match> {
  const { findKeys } = await import('./key-scanner.ts');
  // A character takes up to three bytes.
  const overlap = Math.max(KEY_BYTES, secrets.longest * 3);
  const seen = new Set<string>();
  let firstLine = 1;
  for (let at = 0; at < content.length; at += WINDOW_BYTES) {
    await letOthersRun();
    const text = content.toString('utf8', at, at + WINDOW_BYTES + overlap);
    for (const { name, start, end } of [...secrets.find(text), ...(await findKeys(text, ruleName))]) {
      const value = text.slice(start, end);
      if (seen.has(value)) continue;
      seen.add(value);
      yield { name, value, line: firstLine + countLineEnds(Buffer.from(text.slice(0, start))) };
      await letOthersRun();
    }
    firstLine += countLineEnds(content.subarray(at, at + WINDOW_BYTES));
  }
}

/** A waiver covers the whole subject, so the person who gives it is told of more than the first place. */
async function describe(subject: Subject, matches: AsyncIterable<Match>, objects: ObjectReader): Promise<string> {
  const places: string[] = [];
  let earlier: Buffer[] | undefined;
  for await (const { name, value, line } of matches) {
    earlier ??= await Promise.all(subject.before.map((id) => contentOf(objects, id)));
    if (earlier.some((content) => content.includes(value))) continue;
    if (places.length === PLACES_SHOWN) return `${subject.label} holds ${places.join(', ')}, and more.`;
    places.push(subject.path && !subject.text ? `${name} on line ${line}` : name);
  }
  return places.length > 0 ? `${subject.label} holds ${[...new Set(places)].join(', ')}.` : '';
}

const contentOf = async (objects: ObjectReader, id: string): Promise<Buffer> =>
  (await objects.read(id))?.content ?? Buffer.alloc(0);

/** Scans messages, paths and contents. `sizes` has the bytes of each commit and new blob. */
export async function findSecrets(
  git: Git,
  unpushed: Unpushed,
  sizes: ReadonlyMap<string, number>,
  secrets: KnownSecrets,
): Promise<Finding[]> {
  const objects = new ObjectReader(git);
  const findings = new Map<string, Finding>();
  const lineEnd = Buffer.from('\n');
  try {
    for (const batch of inBatches(subjectsOf(unpushed, sizes))) {
      const read = await Promise.all(
        batch.map(async (subject) => ({
          subject,
          content: subject.text ? Buffer.from(subject.text) : await contentOf(objects, subject.id),
        })),
      );
      if (read.length > 1) {
        const together = Buffer.concat(read.flatMap(({ content }) => [content, lineEnd]));
        if ((await matchesIn(together, secrets).next()).done) continue;
      }
      for (const { subject, content } of read) {
        const detail = await describe(subject, matchesIn(content, secrets, subject.ruleName), objects);
        if (!detail) continue;
        const { id, path, text } = subject;
        const finding = findingOf('secret', path && secrets.mask(path), text ? 'name' : id, secrets.mask(detail));
        findings.set(finding.fingerprint, finding);
      }
    }
  } finally {
    objects.close();
  }
  return [...findings.values()];
}
