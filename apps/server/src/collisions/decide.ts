import type { Wait } from '../dispatch/gates.ts';
import { overlapTopic } from '../tickets/relations.ts';
import { pathsOverlap, patternOf, type PathPattern } from './path-overlap.ts';

/** A ticket whose paths others must keep off. */
export interface Holder {
  key: string;
  /** `review`: it has pushed, and holds its files against its own campaign until it ends. */
  reason: 'run' | 'review';
  /** Declared and planned. */
  named: readonly PathPattern[];
  touched: readonly PathPattern[];
}

export interface Newcomer {
  key: string;
  projectId: number;
  campaignName: string | null;
  paths: readonly string[];
}

export function decideOverlap(ticket: Newcomer, holders: readonly Holder[]): Wait | undefined {
  const own = ticket.paths.map(patternOf);
  for (const { key, reason, named, touched } of holders) {
    if (key === ticket.key) continue;
    // Every ticket of a topic overlaps with its path, so while the first must wait, all must.
    const path =
      named.find((theirs) => own.some((mine) => pathsOverlap(mine, theirs))) ??
      own.find((mine) => touched.some((theirs) => pathsOverlap(mine, theirs)));
    if (!path) continue;
    const end = reason === 'run' ? `${key} has run` : `${key} has merged into the campaign`;
    return {
      topic: `${overlapTopic(ticket.projectId)}${ticket.campaignName ?? ''}:${named.includes(path) ? 'named' : 'touched'}:${path.text}`,
      problem: {
        code: 'overlap',
        message: `It overlaps with ${key} in ${path.text}.`,
        nextStep: `It starts when ${end}. To start it now, allow the overlap: \`slipway ticket paths KEY --allow-overlap\`.`,
      },
    };
  }
  return undefined;
}
