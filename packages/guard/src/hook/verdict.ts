import path from 'node:path';
import { isWithin } from '@slipway/system/folders';
import { worktreeName, type Checkout } from '../checkouts.ts';
import { HOLE, type Effect } from '../shell/effects.ts';
import { carriesName, wrongBranch } from '../tripwire.ts';

export type Verdict = { kind: 'allow' } | { kind: 'warn' | 'deny'; text: string };

/** What a verdict needs to know of the disk. */
export interface Disk {
  resolve(file: string): string;
  checkoutOf(resolved: string): Checkout | undefined;
  isProtected(root: string): boolean;
  /** The branch that a guard worktree has checked out, unless its HEAD is detached. */
  branchOf(worktree: Checkout): string | undefined;
}

export interface Standing {
  /** The worktree that the agent works in, if any. */
  worktree: Checkout | undefined;
  /** Its shell has only stepped into that worktree, and may step back. */
  isVisiting: boolean;
  /** Says where an agent with no worktree is to make an edit. */
  adviceFor(primary: string, file: string): string;
}

type PathEffect = Extract<Effect, { path: string }>;

const ALLOW: Verdict = { kind: 'allow' };
const deny = (text: string): Verdict => ({ kind: 'deny', text });

/** The part of a path that the text shows, with each glob that could match the primary checkout taken to do so. */
function shownPart(file: string, primary: string | undefined): string | undefined {
  if (file.startsWith(HOLE)) return undefined;
  const shown = file.includes(HOLE) ? `${file.slice(0, file.lastIndexOf('/', file.indexOf(HOLE)))}/unknown` : file;
  if (!primary || !/[*?]/.test(shown)) return shown;
  const names = primary.split('/');
  const matches = (glob: string, name: string): boolean =>
    new RegExp(
      `^${glob
        .replace(/[^\w*?]/g, '\\$&')
        .replace(/\*+/g, '.*')
        .replaceAll('?', '.')}$`,
    ).test(name);
  const parts = path.normalize(shown).split('/');
  return parts
    .map((part, index) => (/[*?]/.test(part) && matches(part, names[index] ?? '') ? names[index] : part))
    .join('/');
}

function inOwnPrimary({ kind }: PathEffect, file: string, worktree: Checkout, { isVisiting }: Standing): Verdict {
  const { root, primary } = worktree;
  const own = path.join(root, path.relative(primary, file));
  const elsewhere = `the primary checkout ${primary}, and you work in the worktree ${root}.`;
  switch (kind) {
    case 'read':
      return {
        kind: 'warn',
        text: `${file} is the primary checkout's copy, which may differ from yours. Read ${own}.`,
      };
    case 'write':
    case 'remove':
      return deny(`${file} is in ${elsewhere} Make the change in ${own}.`);
    case 'link':
      return deny(`A link to ${file} would let writes reach ${elsewhere} Copy it instead.`);
    case 'git':
    case 'commit':
      return deny(`This aims git at ${elsewhere} Run git in the worktree, with no path that leads out of it.`);
    case 'stay':
      return isVisiting ? ALLOW : deny(`This moves the shell into ${elsewhere} Use \`cd ${own}\`.`);
    case 'run':
      return deny(`This command would run in ${elsewhere} Begin it with \`cd ${own} &&\`.`);
  }
}

function judgePath(effect: PathEffect, standing: Standing, disk: Disk): Verdict {
  const { worktree } = standing;
  const { kind } = effect;
  const isChange = kind === 'write' || kind === 'remove';
  const shown = worktree || isChange ? shownPart(effect.path, worktree?.primary) : undefined;
  if (!shown) return ALLOW;
  const isEntry = kind === 'remove' && !shown.endsWith('/');
  const file = isEntry ? path.join(disk.resolve(path.dirname(shown)), path.basename(shown)) : disk.resolve(shown);
  // A link that is removed is not followed, even to look for a `.git` in it.
  const checkout = disk.checkoutOf(isEntry && disk.resolve(file) !== file ? path.dirname(file) : file);

  if (worktree && checkout?.root === worktree.primary) return inOwnPrimary(effect, file, worktree, standing);
  if (worktree && kind === 'remove' && isWithin(worktree.primary, file))
    return deny(`${file} holds the primary checkout ${worktree.primary}. Change only files in ${worktree.root}.`);
  if (isChange && checkout && disk.isProtected(checkout.root)) {
    const advice = standing.adviceFor(checkout.root, path.relative(checkout.root, file));
    return deny(`${file} is in ${checkout.root}, a protected primary checkout that agents do not edit. ${advice}`);
  }
  // Git's own hook says the same, until a tool such as husky points git at other hooks.
  const branch = kind === 'commit' && checkout?.kind === 'worktree' ? disk.branchOf(checkout) : undefined;
  return checkout && branch && !carriesName(branch, worktreeName(checkout))
    ? deny(wrongBranch(worktreeName(checkout)))
    : ALLOW;
}

const SPECIFIC_FIRST: ReadonlyArray<Effect['kind']> = ['git', 'write', 'remove', 'link', 'run'];
const rank = ({ kind }: Effect): number => (SPECIFIC_FIRST.includes(kind) ? SPECIFIC_FIRST.indexOf(kind) : 9);

/** The first denial, or else the first warning. */
export function judge(effects: readonly Effect[], standing: Standing, disk: Disk): Verdict {
  let warning: Verdict | undefined;
  const distinct = new Map(effects.map((effect) => [JSON.stringify(effect), effect]));
  for (const effect of [...distinct.values()].sort((a, b) => rank(a) - rank(b))) {
    const verdict =
      'path' in effect
        ? judgePath(effect, standing, disk)
        : standing.worktree
          ? deny(`This command's text does not show what git will run: ${effect.cause}. ${effect.advice}`)
          : ALLOW;
    if (verdict.kind === 'deny') return verdict;
    if (verdict.kind === 'warn') warning ??= verdict;
  }
  return warning ?? ALLOW;
}
