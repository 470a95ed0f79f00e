import type { Runner } from '@slipway/contract/api/runners';
import type { StartReport } from '@slipway/contract/work';

/** `reports` are newest first. */
export function summarizeStarts(reports: StartReport[]): Runner['starts'] {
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
function medianSteps(reports: StartReport[]): Runner['starts']['steps'] {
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
