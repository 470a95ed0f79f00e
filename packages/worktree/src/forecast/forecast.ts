import { limits } from '@slipway/contract/limits';
import type { Conflict } from '@slipway/contract/relations';
import { takeTurns } from '@slipway/system/tasks';
import type { Clone } from '../clone/clone.ts';
import type { Sides } from './merge-output.ts';
import { MERGES_PER_PROCESS, trialMerges, type Trial } from './trial-merges.ts';

/** A ticket's work, with the branch that it is aimed at. */
export interface OpenWork {
  key: string;
  head: string;
  target: { name: string; tip: string };
}

/** Remembers the trials of one forecast for the next, so that a hand-off costs only the merges that it takes part in. */
class Trials {
  private earlier = new Map<string, Trial>();
  private used = new Map<string, Trial>();

  constructor(
    private readonly clone: Clone,
    private readonly options: { listChanges: boolean },
  ) {}

  async of<Pair extends Sides<string>>(pairs: readonly Pair[]): Promise<[Pair, Trial][]> {
    const idOf = ({ ours, theirs }: Pair): string => ours + theirs;
    const known = pairs.map((pair) => this.earlier.get(idOf(pair)));
    const missing = pairs.filter((_, index) => !known[index]);
    const fresh = (await trialMerges(this.clone, missing, this.options)).reverse();
    return pairs.map((pair, index) => {
      const trial = known[index] ?? fresh.pop() ?? { files: [], changed: [] };
      this.used.set(idOf(pair), trial);
      return [pair, trial];
    });
  }

  forgetUnused(): void {
    [this.earlier, this.used] = [this.used, new Map<string, Trial>()];
  }
}

export function describeConflict(
  other: Pick<Conflict, 'kind' | 'with'>,
  files: Trial['files'],
  side: keyof Sides<unknown>,
): Conflict {
  const listed = files.slice(0, limits.filesPerConflict);
  return {
    ...other,
    files: listed.map(({ path, kind, lines }) => ({ path, kind, lines: lines[side] })),
    moreFiles: files.length - listed.length,
  };
}

function* foldersOf(path: string): Generator<string> {
  for (let end = path.indexOf('/'); end >= 0; end = path.indexOf('/', end + 1)) yield path.slice(0, end);
}

interface Entry extends OpenWork {
  index: number;
  changed: ReadonlySet<string>;
  conflicts: Conflict[];
}

/** Those with one target that change the same file, or where one has a file and the other a folder. Older first. */
function findSharers(entries: readonly Entry[]): [Entry, Entry][] {
  const byFile = new Map<string, Entry[]>();
  for (const entry of entries) {
    for (const path of entry.changed) {
      const sharers = byFile.get(path) ?? [];
      byFile.set(path, sharers);
      sharers.push(entry);
    }
  }
  const pairs = new Map<number, [Entry, Entry]>();
  for (const entry of entries) {
    for (const path of new Set([...entry.changed].flatMap((file) => [file, ...foldersOf(file)]))) {
      for (const other of byFile.get(path) ?? []) {
        if (other === entry || other.target.name !== entry.target.name) continue;
        const pair: [Entry, Entry] = other.index < entry.index ? [other, entry] : [entry, other];
        pairs.set(pair[0].index * entries.length + pair[1].index, pair);
      }
    }
  }
  return [...pairs].sort(([one], [other]) => one - other).map(([, pair]) => pair);
}

const hasRoom = ({ conflicts }: Entry): boolean => conflicts.length < limits.conflictsPerTicket;

function noteConflicts(one: Entry, other: Entry, trial: Trial): void {
  // The later branch also brings newer commits of the target, and a conflict with those is not the two tickets' own.
  const files = trial.files.filter(({ kind, names }) =>
    kind === 'file/directory'
      ? names.some((name) => one.changed.has(name) || other.changed.has(name))
      : [one, other].every(({ changed }) => names.some((name) => changed.has(name))),
  );
  if (files.length === 0) return;
  if (hasRoom(one)) one.conflicts.push(describeConflict({ kind: 'ticket', with: other.key }, files, 'ours'));
  if (hasRoom(other)) other.conflicts.push(describeConflict({ kind: 'ticket', with: one.key }, files, 'theirs'));
}

/** Finds out, in a project's clone, which open tickets will conflict. */
export class Forecaster {
  private readonly withTargets: Trials;
  private readonly withEachOther: Trials;
  private readonly inTurn = takeTurns();

  constructor(clone: Clone) {
    this.withTargets = new Trials(clone, { listChanges: true });
    this.withEachOther = new Trials(clone, { listChanges: false });
  }

  forecast(open: readonly OpenWork[]): Promise<{ key: string; conflicts: Conflict[] }[]> {
    return this.inTurn(async () => {
      const entries = await this.mergeWithTargets(open);
      await this.mergeWithEachOther(entries);
      this.withTargets.forgetUnused();
      this.withEachOther.forgetUnused();
      return entries.map(({ key, conflicts }) => ({ key, conflicts }));
    });
  }

  private async mergeWithTargets(open: readonly OpenWork[]): Promise<Entry[]> {
    const trials = await this.withTargets.of(open.map((work) => ({ work, ours: work.head, theirs: work.target.tip })));
    return trials.map(([{ work }, { files, changed }], index) => ({
      ...work,
      index,
      changed: new Set(changed),
      conflicts: files.length > 0 ? [describeConflict({ kind: 'target', with: work.target.name }, files, 'ours')] : [],
    }));
  }

  // Two tickets whose lists are full are not merged, or a changelog would cost a merge for every pair.
  private async mergeWithEachOther(entries: readonly Entry[]): Promise<void> {
    let left = findSharers(entries);
    while (left.length > 0) {
      const pairs = left
        .splice(0, MERGES_PER_PROCESS)
        .map(([one, other]) => ({ one, other, ours: one.head, theirs: other.head }));
      for (const [{ one, other }, trial] of await this.withEachOther.of(pairs)) noteConflicts(one, other, trial);
      left = left.filter((pair) => pair.some(hasRoom));
    }
  }
}
