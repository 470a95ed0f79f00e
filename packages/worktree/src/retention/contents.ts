import { commitIdSchema } from '@slipway/contract/work';
import type { ActiveWorktree } from '../active-worktree.ts';
import { gitsWords } from '../clone/remote-errors.ts';
import type { WorktreeRecord } from '../record.ts';
import { READ_WORKTREE } from './scripts.ts';

/** A file's name need not be UTF-8, so paths are kept with one character to a byte. */
export const asPath = (text: string): string => Buffer.from(text).toString('latin1');
export const asText = (path: string): string => Buffer.from(path, 'latin1').toString();
export const pathList = (paths: readonly string[]): Buffer =>
  Buffer.from(paths.map((path) => `${path}\0`).join(''), 'latin1');

export interface Tip {
  /** A ref's whole name, or HEAD. */
  ref: string;
  id: string;
  /** Differs from `id` for an annotated tag. */
  commit: string;
}

/** What a worktree holds, as seen from inside its sandbox. */
export interface Contents {
  head: string;
  tips: Tip[];
  stashes: Array<{ commit: string; subject: string }>;
  /** The names by which git marks a merge, rebase or the like. */
  unfinished: string[];
  /** The commit that the files were compared with, and whether the clone has it. */
  reference: string;
  isReferenceLent: boolean;
  changed: string[];
  staged: string[];
  untracked: string[];
  /** Those among `untracked` and `nested` that only the worktree's own rules ignore. */
  newlyIgnored: string[];
  /** All that `reference` lacks, ignored or not. A folder with no tracked file is one entry, which ends in a slash. */
  outside: string[];
  /** Repositories inside the tree, and submodules with commits of their own. */
  nested: string[];
  /** Paths in the git folder: of LFS objects that only the worktree has, and of those that the clone has too. */
  ownLfsObjects: string[];
  copiedLfsObjects: string[];
  /** Tracked files whose bytes are not those of `reference`, if only by their line ends. */
  differing: string[];
  /** As `<oid> <path>`: the files that equal an LFS object of the clone. */
  lfsFiles: string[];
  /** Not work, but not in `reference` either. */
  incidental: string[];
}

export function splitSections(output: Buffer): (name: string) => string[] {
  const sections = new Map<string, string[]>();
  let current: string[] = [];
  for (const field of output.toString('latin1').split('\0').slice(0, -1)) {
    if (field.startsWith('/')) sections.set(field, (current = sections.get(field) ?? []));
    else current.push(field);
  }
  return (name) => sections.get(`/${name}`) ?? [];
}

const unique = (paths: readonly string[]): string[] => [...new Set(paths)];

/**
 * Ignored means ignored by the worktree's rules and by ones that people accepted: the base's or the target's. Tools
 * such as pytest ignore their cache by a file inside it; such a folder holds nothing, but is saved all the same.
 */
function sortOthers(section: (name: string) => string[]): Record<'others' | 'caches' | 'hidden', string[]> {
  const atTarget = new Set(section('unignored-at-target'));
  const unignored = new Set(section('unignored'));
  const hidden = section('unignored-at-base').filter((path) => atTarget.has(path) && !unignored.has(path));
  const cacheFolders = hidden.flatMap((path) => /^(.+\/)CACHEDIR\.TAG$/s.exec(path)?.[1] ?? []);
  const isCache = (path: string): boolean => cacheFolders.some((folder) => path.startsWith(folder));
  return {
    others: [...unignored, ...hidden.filter((path) => !isCache(path))].sort(),
    caches: hidden.filter(isCache),
    hidden,
  };
}

export interface ReadOptions {
  /** The target's tip, if the remote could be read. */
  target: string | undefined;
  /** Defaults to the worktree's HEAD. */
  reference?: string;
  /** On a busy machine, a read at low priority may take very long. */
  lowPriority?: boolean;
  signal?: AbortSignal;
}

/** Throws unless all could be read. */
export async function readContents(
  active: ActiveWorktree,
  { base, included }: WorktreeRecord,
  { target = base, reference = '', lowPriority = true, signal }: ReadOptions,
): Promise<Contents> {
  const { code, stdout, stderr } = await active.attempt(READ_WORKTREE, [reference, base, target, ...included], {
    lowPriority,
    signal,
  });
  // Git only warns of a folder that it cannot open, or of a broken ref.
  if (code !== 0 || stderr) throw new Error(gitsWords(stderr).slice(0, 500) || `git exited with code ${code}`);

  const section = splitSections(stdout);
  const id = (text: string | undefined): string => commitIdSchema.parse(text);
  const head = id(section('head')[0]);
  const tips = section('refs').map((line): Tip => {
    const [object, peeled, ref = ''] = line.split(' ');
    return { ref: asText(ref), id: id(object), commit: id(peeled || object) };
  });
  const stashes = section('stashes').map((line) => ({
    commit: id(line.split(' ', 1)[0]),
    subject: asText(line.slice(line.indexOf(' ') + 1)),
  }));
  const stashTip = tips.find(({ ref }) => ref === 'refs/stash');
  if (stashTip && !stashes.some(({ commit }) => commit === stashTip.commit)) {
    stashes.unshift({ commit: stashTip.commit, subject: stashTip.ref });
  }

  const { others, caches, hidden } = sortOthers(section);
  const lfsFiles = section('lfs-files');
  const lfsPaths = new Set(lfsFiles.map((entry) => entry.slice(entry.indexOf(' ') + 1)));
  const withoutLfs = (name: string): string[] => section(name).filter((path) => !lfsPaths.has(path));
  return {
    head,
    tips: [...tips.filter((tip) => tip !== stashTip), { ref: 'HEAD', id: head, commit: head }],
    stashes,
    unfinished: section('unfinished'),
    reference: id(section('reference')[0]),
    isReferenceLent: section('unlent').length === 0,
    changed: unique([...withoutLfs('changed'), ...section('changed-included')]),
    staged: section('staged'),
    untracked: others.filter((path) => !path.endsWith('/')),
    newlyIgnored: hidden,
    outside: section('outside'),
    nested: unique([...others.filter((path) => path.endsWith('/')), ...section('nested')]),
    ownLfsObjects: section('lfs-own'),
    copiedLfsObjects: section('lfs-copies'),
    differing: withoutLfs('differing'),
    lfsFiles,
    incidental: [...caches, ...included.map(asPath), ...section('modules').map((path) => `${path}/.git`)],
  };
}
