import { existsSync } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import path from 'node:path';
import { messageOf } from '@slipway/contract/errors';
import { ifExists } from '@slipway/system/files';
import { attempt, checkoutOf, type Checkout } from '../checkouts.ts';
import { agentFolders } from '../install/agent-files.ts';
import { readOpens } from './opens.ts';
import { findOverlaps, type Span } from './overlaps.ts';
import { readToolCalls } from './tool-calls.ts';

export interface DayReport {
  repository: string;
  /** In the machine's time zone. */
  day: string;
  sessions: number;
  toolCalls: number;
  /** Of sessions whose tool calls overlapped in one checkout. */
  pairs: number;
  /** Made by the guard. */
  worktrees: number;
  /** The share of those with a layer that got it by plain copy. Null if none had one. */
  copyFallbackRate: number | null;
}

export interface GuardReport {
  days: DayReport[];
  logs: number;
  /** Lines that were cut off, or too long. */
  skippedLines: number;
  warnings: string[];
}

export function defaultLogFolders(env: NodeJS.ProcessEnv): string[] {
  const { 'claude-code': claude, codex } = agentFolders(env);
  return [path.join(claude, 'projects'), path.join(codex, 'sessions'), path.join(codex, 'archived_sessions')];
}

async function listLogs(place: string): Promise<string[]> {
  if ((await ifExists(stat(place)))?.isFile()) return [place];
  const names = (await ifExists(readdir(place, { recursive: true }))) ?? [];
  return names.filter((name) => name.endsWith('.jsonl')).map((name) => path.join(place, name));
}

function dayOf(at: number): string {
  const date = new Date(at);
  return [date.getFullYear(), date.getMonth() + 1, date.getDate()].map((part) => `${part}`.padStart(2, '0')).join('-');
}

type Place = Pick<Checkout, 'root' | 'primary'>;

/** A worktree that is gone must not count as the checkout that it lay in. */
function placeOf(cwd: string, primaryOfRemoved: (tree: string) => string | undefined): Place | undefined {
  if (existsSync(cwd)) return attempt(() => checkoutOf(cwd));
  const [nested, around = ''] = /^(.+)\/\.(?:claude\/)?worktrees\/[^/]+/.exec(cwd) ?? [];
  if (nested) return { root: nested, primary: around };
  const [tree] = /^.+\.tickets\/slot-\d+\/[^/]+\/tree/.exec(cwd) ?? [];
  if (tree) return { root: tree, primary: primaryOfRemoved(tree) ?? tree };
  return attempt(() => checkoutOf(cwd)) ?? { root: cwd, primary: cwd };
}

class Tally {
  readonly sessions = new Set<string>();
  readonly pairs = new Set<string>();
  readonly methods: Array<string | null> = [];
  toolCalls = 0;

  constructor(
    readonly repository: string,
    readonly day: string,
  ) {}

  get report(): DayReport {
    const { repository, day, sessions, toolCalls, pairs, methods } = this;
    const layered = methods.filter(Boolean).length;
    const copyFallbackRate = layered > 0 ? methods.filter((method) => method === 'copy').length / layered : null;
    return {
      repository,
      day,
      sessions: sessions.size,
      toolCalls,
      pairs: pairs.size,
      worktrees: methods.length,
      copyFallbackRate,
    };
  }
}

/** Reads each log once, a line at a time, and keeps only the times of its tool calls. */
export async function makeReport(home: string, places: readonly string[], since = 0): Promise<GuardReport> {
  const tallies = new Map<string, Tally>();
  const tallyFor = (repository: string, at: number): Tally => {
    const day = dayOf(at);
    const tally = tallies.get(`${repository}\0${day}`) ?? new Tally(repository, day);
    tallies.set(`${repository}\0${day}`, tally);
    return tally;
  };
  const primaries = new Map<string, string>();
  await readOpens(home, ({ at, repository, tree, method }) => {
    primaries.set(tree, repository);
    if (at >= since) tallyFor(repository, at).methods.push(method);
  });

  const report: GuardReport = { days: [], logs: 0, skippedLines: 0, warnings: [] };
  const known = new Map<string, Place | undefined>();
  const checkouts = new Map<string, { primary: string; spans: Span[] }>();
  // A conversation that was forked or resumed repeats its earlier calls under a new session.
  const seen = new Set<string>();
  for (const file of new Set((await Promise.all(places.map(listLogs))).flat())) {
    try {
      if ((await stat(file)).mtimeMs < since) continue;
      report.skippedLines += await readToolCalls(file, ({ id, session, cwd, start, end }) => {
        if (!known.has(cwd))
          known.set(
            cwd,
            placeOf(cwd, (tree) => primaries.get(tree)),
          );
        const place = known.get(cwd);
        if (!place || start < since || seen.size === seen.add(`${start} ${id}`).size) return;
        const checkout = checkouts.get(place.root) ?? { primary: place.primary, spans: [] };
        checkouts.set(place.root, checkout);
        checkout.spans.push({ session, start, end });
        const tally = tallyFor(place.primary, start);
        tally.sessions.add(session);
        tally.toolCalls++;
      });
      report.logs++;
    } catch (error) {
      report.warnings.push(`${file} was left out: ${messageOf(error)}`);
    }
  }
  for (const { primary, spans } of checkouts.values())
    findOverlaps(spans, (pair, at) => tallyFor(primary, at).pairs.add(pair.join('\0')));
  report.days = [...tallies].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, tally]) => tally.report);
  return report;
}
