import type { Runner } from '@slipway/contract/api/runners';
import type { StartReport } from '@slipway/contract/work';

export function summarizeStarts(reports: StartReport[]): Runner['starts'] {
  const withLayer = reports.filter(({ layer }) => layer !== 'none');
  return {
    count: reports.length,
    medianMs: median(reports.map(({ steps }) => steps.reduce((sum, { ms }) => sum + ms, 0))),
    spareHitRate: share(reports, ({ worktree }) => worktree === 'spare'),
    layerHitRate: share(withLayer, ({ layer }) => layer === 'hit'),
    copyFallbackRate: share(withLayer, ({ method }) => method === 'copy'),
  };
}

const share = (reports: StartReport[], counts: (report: StartReport) => boolean): number | null =>
  reports.length === 0 ? null : reports.filter(counts).length / reports.length;

function median(values: number[]): number | null {
  const sorted = values.toSorted((a, b) => a - b);
  const [low, high] = [sorted[(sorted.length - 1) >> 1], sorted[sorted.length >> 1]];
  return low === undefined || high === undefined ? null : (low + high) / 2;
}
