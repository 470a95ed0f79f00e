import type { Finding } from '@slipway/contract/work';
import type { KnownSecrets } from '@slipway/system/secrets';
import { ObjectReader } from '../clone/object-reader.ts';
import type { Git } from '../git.ts';
import { findingOf } from './finding.ts';
import type { NewContent } from './unpushed.ts';

/** Scans messages, paths and contents. A value that a file already held is not this work's doing. */
export async function findSecrets(
  git: Git,
  commits: readonly string[],
  files: readonly NewContent[],
  secrets: KnownSecrets,
): Promise<Finding[]> {
  const { findKeys } = await import('./key-scanner.ts');
  const objects = new ObjectReader(git);
  const textOf = async (id: string): Promise<string> => (await objects.read(id))?.content.toString() ?? '';

  async function scan(
    text: string,
    path: string,
    before: readonly string[],
  ): Promise<{ name: string; line: number } | undefined> {
    const places = [...secrets.find(text), ...(text.includes('\0') ? [] : await findKeys(text, path))];
    if (places.length === 0) return undefined;
    const oldTexts = await Promise.all(before.map(textOf));
    const place = places.find(({ start, end }) => !oldTexts.some((old) => old.includes(text.slice(start, end))));
    return place && { name: place.name, line: text.slice(0, place.start).split('\n').length };
  }

  const findings = new Map<string, Finding>();
  const report = (path: string | null, id: string, detail: string): void => {
    const finding = findingOf('secret', path && secrets.mask(path), id, secrets.mask(detail));
    findings.set(finding.fingerprint, finding);
  };
  try {
    for (const commit of commits) {
      const found = await scan(await textOf(commit), 'commit', []);
      if (found) report(null, commit, `The message of commit ${commit.slice(0, 8)} holds ${found.name}.`);
    }
    for (const { commit, path, id, before } of files) {
      const [inName] = before.length === 0 ? secrets.find(path) : [];
      if (inName) report(path, id, `The name of ${path} holds ${inName.name}.`);
      const found = await scan(await textOf(id), path, before);
      if (found) report(path, id, `Line ${found.line} of ${path} (commit ${commit.slice(0, 8)}) holds ${found.name}.`);
    }
  } finally {
    objects.close();
  }
  return [...findings.values()];
}
