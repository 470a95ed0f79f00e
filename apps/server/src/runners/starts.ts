import type { Runner } from '@slipway/contract/api/runners';
import type { StartReport } from '@slipway/contract/work';
import type { Database } from '@slipway/store/database';

type Starts = Runner['starts'];

/** Every page of the dashboard lists the runners, so a runner's starts are read again only once it has had another. */
export class StartSummaries {
  readonly #db: Database;
  readonly #known = new Map<string, { latest: string; starts: Starts }>();

  constructor(db: Database) {
    this.#db = db;
  }

  async read(runnerIds: string[]): Promise<(runnerId: string) => Starts> {
    const known = runnerIds.map((id) => this.#known.get(id)?.latest ?? '');
    const changed = await this.#db.$queryRaw<{ id: string; latest: string; reports: StartReport[] | null }[]>`
      SELECT id, latest, (SELECT json_agg(start) FROM (
        SELECT start FROM "Run" WHERE "runnerId" = runner.id AND "freshAt" IS NOT NULL ORDER BY "freshAt" DESC LIMIT 100
      ) fresh) AS reports
      FROM unnest(${runnerIds}::text[], ${known}::text[]) AS runner(id, known),
        LATERAL (SELECT coalesce(max("freshAt")::text, '') AS latest FROM "Run" WHERE "runnerId" = runner.id) newest
      WHERE latest <> known`;
    for (const { id, latest, reports } of changed)
      this.#known.set(id, { latest, starts: summarizeStarts(reports ?? []) });
    return (id) => this.#known.get(id)?.starts ?? summarizeStarts([]);
  }
}

/** `reports` are newest first. */
function summarizeStarts(reports: StartReport[]): Starts {
  const withLayer = reports.filter(({ layer }) => layer !== 'none');
  return {
    count: reports.length,
    withLayer: withLayer.length,
    medianMs: median(reports.map(({ steps }) => steps.reduce((sum, { ms }) => sum + ms, 0))),
    steps: medianSteps(reports),
    layerMethod: withLayer[0]?.method ?? null,
    spareHitRate: share(reports, ({ worktree }) => worktree === 'spare'),
    layerHitRate: share(withLayer, ({ layer }) => layer === 'hit'),
    copyFallbackRate: share(withLayer, ({ method }) => method === 'copy'),
  };
}

/** A step that a start did not take counts as no time, so that a rare step does not look like a usual cost. */
function medianSteps(reports: StartReport[]): Starts['steps'] {
  const fullestFirst = reports.toSorted((a, b) => b.steps.length - a.steps.length);
  const names = new Set(fullestFirst.flatMap(({ steps }) => steps.map(({ name }) => name)));
  return [...names].map((name) => ({
    name,
    medianMs: median(reports.map(({ steps }) => steps.find((step) => step.name === name)?.ms ?? 0)) ?? 0,
  }));
}

const share = (reports: StartReport[], counts: (report: StartReport) => boolean): number | null =>
  reports.length === 0 ? null : reports.filter(counts).length / reports.length;

function median(values: number[]): number | null {
  const sorted = values.toSorted((a, b) => a - b);
  const [low, high] = [sorted[(sorted.length - 1) >> 1], sorted[sorted.length >> 1]];
  return low === undefined || high === undefined ? null : (low + high) / 2;
}
