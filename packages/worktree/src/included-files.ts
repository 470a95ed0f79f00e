import type { Stats } from 'node:fs';
import { lstat, mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { ifExists, readTextIfExists } from '@slipway/system/files';
import type { KnownSecrets } from '@slipway/system/secrets';
import { parse as parseDotenv } from 'dotenv';
import ignore from 'ignore';
import type { ActiveWorktree } from './active-worktree.ts';
import { Git } from './git.ts';
import { partsOf } from './layout.ts';

export interface IncludedFile {
  path: string;
  content: Buffer;
  executable: boolean;
}

/** The files of a primary checkout that both match its `.worktreeinclude` and are ignored. Links are never followed. */
export async function findIncludedFiles(checkout: string): Promise<IncludedFile[]> {
  const patterns = await readTextIfExists(path.join(checkout, '.worktreeinclude'));
  if (!patterns) return [];
  const matcher = ignore({ ignorecase: false, allowRelativePaths: true }).add(patterns);
  const namedFolders = patterns
    .split('\n')
    .map((line) => line.trim().replace(/^(\*\*)?\//, ''))
    .filter((line) => !/^[#!]/.test(line));
  // Like git, `.env` matches at any depth. But an ignored folder, such as node_modules, is entered only if named.
  const isEntered = (folder: string): boolean =>
    matcher.ignores(folder) ||
    namedFolders.some((line) => line.startsWith(folder) || line.includes(`${path.basename(folder)}/`));

  const git = new Git({ cwd: checkout }, { asOwner: true });
  const ignored = await git.fields(['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory']);
  const files = new Map<string, IncludedFile>();
  const visit = async (name: string, entry: Stats | undefined): Promise<void> => {
    const file = path.join(checkout, name);
    if (entry?.isFile() && matcher.ignores(name)) {
      files.set(name, { path: name, content: await readFile(file), executable: (entry.mode & 0o100) !== 0 });
    }
    if (!entry?.isDirectory() || path.basename(name) === '.git' || !isEntered(`${name}/`)) return;
    for (const child of await readdir(file)) await visit(`${name}/${child}`, await lstat(path.join(file, child)));
  };
  for (const name of ignored.map((entry) => entry.replace(/\/$/, ''))) {
    await visit(name, await ifExists(lstat(path.join(checkout, name))));
  }
  return [...files.values()];
}

const COPY_IN = `while IFS= read -r -d '' file; do
  folder=$(dirname "./$file")
  link=$folder; while [ "$link" != . ] && [ ! -L "$link" ]; do link=$(dirname "$link"); done
  if [ "$link" != . ] || [ -e "./$file" ] || [ -L "./$file" ] || ! mkdir -p "$folder" 2>/dev/null; then continue; fi
  cp -p "../given/included/$file" "./$file"
  printf '%s\\0' "$file"
done`;

/** Copies files into a draft, never over a file or through a link, and returns the paths of those that it copied. */
export async function copyIncludedFiles(
  draft: ActiveWorktree,
  files: readonly IncludedFile[],
  signal: AbortSignal,
): Promise<string[]> {
  if (files.length === 0) return [];
  for (const file of files) {
    const copy = path.join(includedFolder(draft.folder), file.path);
    await mkdir(path.dirname(copy), { recursive: true });
    await writeFile(copy, file.content, { mode: file.executable ? 0o700 : 0o600 });
  }
  const input = files.map((file) => `${file.path}\0`).join('');
  return (await draft.script(COPY_IN, [], { input, signal })).split('\0').slice(0, -1);
}

/** Keeps the files as they were given, so that later runs know their secrets whatever became of the copies. */
const includedFolder = (worktreeFolder: string): string => path.join(partsOf(worktreeFolder).given, 'included');

const SECRET_NAME = /secret|token|passw|pass$|pwd|key|credential|auth|private|dsn|salt|signature/i;
const MIN_SECRET_CHARACTERS = 8;

/** Values such as `development` are left alone: masking them would garble logs and refuse honest commits. */
export async function learnIncludedSecrets(
  worktreeFolder: string,
  included: readonly string[],
  secrets: KnownSecrets,
): Promise<void> {
  for (const file of included) {
    const text = await readFile(path.join(includedFolder(worktreeFolder), file), 'utf8');
    const assignments = [
      ...Object.entries(parseDotenv(text)),
      ...[...text.matchAll(/(?<![\w.-])([\w.-]+)["']?\s*[:=]\s*["']?([^\s"',]+)/g)].map(
        ([, name = '', value = '']) => [name, value] as const,
      ),
    ];
    for (const [name, value] of assignments) {
      const looksRandom = /^(?=.*\d)(?=.*[a-z])[\w+/=-]{24,}$/i.test(value);
      const isUrl = /^[a-z][\w+]*:\/\//i.test(value) && URL.canParse(value);
      const secret = isUrl ? new URL(value).password : SECRET_NAME.test(name) || looksRandom ? value : '';
      if (secret.length >= MIN_SECRET_CHARACTERS) secrets.add(`${name} of ${file}`, secret);
    }
    for (const [key] of text.matchAll(/-----BEGIN [A-Z ]*PRIVATE KEY-----[^-]+-----END/g))
      secrets.add(`the key in ${file}`, key);
  }
}
