import type { Progress } from './api/campaigns.ts';
import type { ConflictedFile } from './relations.ts';

/** Keys or paths as people type them: separated by commas or lines. Commas in braces are left for the server to refuse. */
export const splitList = (text = ''): string[] =>
  text
    .split(/[\r\n]|,(?![^{]*\})/)
    .map((item) => item.trim())
    .filter(Boolean);

export const splitKeys = (text = ''): string[] => text.split(/[\s,;]+/).filter(Boolean);

export function describeConflictedFile({ kind, lines }: ConflictedFile): string {
  const [first] = lines;
  if (!first) return kind;
  const ranges = lines.map(({ from, to }) => (from === to ? `${from}` : `${from}–${to}`));
  return `${lines.length === 1 && first.from === first.to ? 'line' : 'lines'} ${ranges.join(', ')}`;
}

export function describeProgress({
  total,
  merged,
  inReview,
  running,
  needsPerson,
  waiting,
  dropped,
}: Progress): string {
  if (total + dropped === 0) return 'No tickets yet';
  const others = { 'in review': inReview, working: running, 'waiting for you': needsPerson, 'to do': waiting, dropped };
  const counts = Object.entries(others).flatMap(([name, count]) => (count > 0 ? [`${count} ${name}`] : []));
  return [`${merged} of ${total} merged`, ...counts].join(', ');
}

export const campaignBranchOf = (name: string): string => `slipway/campaign/${name}`;
