import { rename } from 'node:fs/promises';
import { isDeepStrictEqual } from 'node:util';
import { hasCode } from '@slipway/contract/errors';
import type { RunEvent } from '@slipway/contract/events';
import { removeTree } from '@slipway/system/folders';
import { once, takeTurns, unlessAborted } from '@slipway/system/tasks';
import type { Clone } from '../clone/clone.ts';
import { newStagingPath } from '../layout.ts';
import { listPlaces, readRecord } from '../record.ts';
import { layerFolder, readLayers, type Layer } from './layer.ts';
import { whyStale, type Recipe } from './recipe.ts';

const REPLAYED_EVENTS = 100_000;
/** After this, whatever made setup fail may have passed. */
const FAILURE_SHARED_MS = 5 * 60_000;
/** Fewer may be a registry's hiccup, which must not fail a whole queue. */
const FAILURES_TO_SHARE = 3;

type Log = (event: RunEvent) => void;

export interface LayerRequest {
  recipe: Recipe;
  commit: string;
  build: (log: Log, signal: AbortSignal) => Promise<Layer>;
  /** A ticket's transcript. Without one, the request is made ahead of need. */
  log?: Log;
  /** How long its ticket has been queued. A setup that failed in that time is its failure too. */
  waitedMs?: number;
  /** What is no part of the recipe, but may mend a setup when it changes. */
  circumstances?: unknown;
  signal: AbortSignal;
}

interface Build {
  recipe: Recipe;
  commit: string;
  isAhead: boolean;
  result: Promise<Layer>;
  events: RunEvent[];
  watchers: Set<Log>;
  stop: AbortController;
}

/** A project's layers. However many tickets need a missing one, it is built once. */
export class Layers {
  private readonly stored = once(() => readLayers(this.clone.folders));
  private readonly builds = new Set<Build>();
  private readonly decisions = takeTurns();
  /** By layer: a later commit that it is known to serve, so that the next comparison is short. */
  private readonly servedCommit = new Map<string, string>();
  private readonly lastUsed = new Map<string, number>();
  /** The latest build, if its setup failed for a ticket, and how many in a row have. */
  private failed: { build: Build; at: number; inARow: number; circumstances: unknown } | undefined;

  constructor(private readonly clone: Clone) {}

  async list(): Promise<readonly Layer[]> {
    return this.stored();
  }

  async ensure(request: LayerRequest): Promise<{ layer: Layer; built: boolean }> {
    for (let built = false; ; built = true) {
      const found = await this.decisions(async () => {
        const layer = await this.find(request);
        if (layer) return { layer };
        return { build: (await this.findBuild(request)) ?? this.findFailed(request) ?? this.startBuild(request) };
      });
      if (found.layer) return { layer: found.layer, built };
      // A build from another commit may turn out to have read a file that differs here, so look again afterwards.
      await this.watch(found.build, request).catch((error: unknown) => {
        // A later commit may hold the very fix, and a build ahead of need may have begun before a secret was set.
        const isOutdated = found.build.commit !== request.commit || (found.build.isAhead && request.log);
        if (!isOutdated || request.signal.aborted) throw error;
      });
    }
  }

  /**
   * Removes the layers that no worktree lies on and that have not been used for `idleMs`, except those in `keep`.
   * Returns the bytes freed.
   */
  async evict(idleMs: number, keep: readonly string[]): Promise<number> {
    const { folders } = this.clone;
    const isIdle = (layer: Layer): boolean =>
      !keep.includes(layer.id) && Date.now() - (this.lastUsed.get(layer.id) ?? layer.createdAt) >= idleMs;
    const stored = await this.stored();
    if (!stored.some(isIdle)) return 0;
    // A worktree whose record cannot be read may lie on any layer.
    const records = await Promise.all((await listPlaces(folders)).map(({ folder }) => readRecord(folder))).catch(
      () => undefined,
    );
    if (!records) return 0;
    const mounted = new Set(records.map(({ layer }) => (layer?.method === 'overlay' ? layer.id : undefined)));

    const evicted = await this.decisions(async () => {
      const unused = stored.filter((layer) => isIdle(layer) && !mounted.has(layer.id));
      stored.splice(0, stored.length, ...stored.filter((layer) => !unused.includes(layer)));
      return unused;
    });
    for (const { id } of evicted) {
      const trash = newStagingPath(folders);
      await rename(layerFolder(folders, id), trash);
      await removeTree(trash);
      this.servedCommit.delete(id);
      this.lastUsed.delete(id);
    }
    return evicted.reduce((sum, { bytes }) => sum + bytes, 0);
  }

  async close(): Promise<void> {
    for (const { stop } of this.builds) stop.abort();
    await Promise.allSettled([...this.builds].map(({ result }) => result));
  }

  private async find({ recipe, commit }: LayerRequest): Promise<Layer | undefined> {
    for (const layer of await this.stored()) {
      const known = layer.stamp.commit === commit ? commit : (this.servedCommit.get(layer.id) ?? layer.stamp.commit);
      if (await whyStale(this.clone.git, recipe, { ...layer.stamp, commit: known }, commit)) continue;
      this.servedCommit.set(layer.id, commit);
      this.lastUsed.set(layer.id, Date.now());
      return layer;
    }
    return undefined;
  }

  private async findBuild({ recipe, commit }: LayerRequest): Promise<Build | undefined> {
    // A copy, since a build that ends meanwhile leaves the set, and its layer has not been considered.
    for (const build of Array.from(this.builds)) {
      const stamp = { recipe: build.recipe.digest, commit: build.commit, read: [] };
      if (!build.stop.signal.aborted && !(await whyStale(this.clone.git, recipe, stamp, commit))) return build;
    }
    return undefined;
  }

  /** A ticket that was filed or retried after the failure gets none, and so tries again. */
  private findFailed({ recipe, commit, waitedMs = 0, circumstances }: LayerRequest): Build | undefined {
    if (!this.failed || Date.now() - this.failed.at >= Math.min(waitedMs, FAILURE_SHARED_MS)) return undefined;
    const { build, inARow, circumstances: before } = this.failed;
    const isSame = build.recipe.digest === recipe.digest && build.commit === commit;
    return inARow >= FAILURES_TO_SHARE && isSame && isDeepStrictEqual(before, circumstances) ? build : undefined;
  }

  private startBuild({ recipe, commit, build: run, log: transcript, circumstances, signal }: LayerRequest): Build {
    signal.throwIfAborted();
    const inARow = (this.failed?.inARow ?? 0) + 1;
    this.failed = undefined;
    const events: RunEvent[] = [];
    const watchers = new Set<Log>();
    const stop = new AbortController();
    const log: Log = (event) => {
      if (events.length < REPLAYED_EVENTS) events.push(event);
      for (const watcher of watchers) watcher(event);
    };
    const result = run(log, stop.signal).then(
      (layer) =>
        this.decisions(async () => {
          (await this.stored()).unshift(layer);
          this.builds.delete(build);
          return layer;
        }),
      (error: unknown) => {
        this.builds.delete(build);
        if (transcript && hasCode(error, 'setup-failed')) {
          const text = 'That log is of the setup that has just failed for another ticket. A retry runs it again.';
          events.push({ type: 'notice', level: 'info', text });
          this.failed = { build, at: Date.now(), inARow, circumstances };
        }
        throw error;
      },
    );
    const build: Build = { recipe, commit, isAhead: !transcript, result, events, watchers, stop };
    this.builds.add(build);
    return build;
  }

  /** A ticket that joins late still gets the whole log. The last ticket to be cancelled ends the build. */
  private async watch(build: Build, { log, signal }: LayerRequest): Promise<void> {
    if (!log) return unlessAborted(build.result, signal).then(() => {});
    for (const event of build.events) log(event);
    if (build.events.length === REPLAYED_EVENTS) {
      log({
        type: 'notice',
        level: 'info',
        text: `Setup began before this run. Of its output until now, only the first ${REPLAYED_EVENTS} lines are shown.`,
      });
    }
    const watcher: Log = (event) => log(event);
    build.watchers.add(watcher);
    try {
      await unlessAborted(build.result, signal);
    } finally {
      build.watchers.delete(watcher);
      if (signal.aborted && build.watchers.size === 0) {
        build.stop.abort(signal.reason);
        await build.result.catch(() => {});
      }
    }
  }
}
