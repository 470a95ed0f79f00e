export interface Span {
  session: string;
  start: number;
  end: number;
}

/**
 * Reports two sessions each time that a call of one begins while a call of the other is under way. Calls that merely
 * touch do not overlap.
 */
export function findOverlaps(spans: readonly Span[], onOverlap: (pair: [string, string], at: number) => void): void {
  const busyUntil = new Map<string, number>();
  for (const { session, start, end } of spans.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    for (const [other, until] of busyUntil) {
      if (until <= start) busyUntil.delete(other);
      else if (other !== session) onOverlap(other < session ? [other, session] : [session, other], start);
    }
    busyUntil.set(session, Math.max(end, busyUntil.get(session) ?? end));
  }
}
