import { stripVTControlCharacters } from 'node:util';
import type { RunEvent } from '@slipway/contract/events';
import { fieldsOf } from '@slipway/contract/tool-input';
import type { Transaction } from '@slipway/store/database';
import { readTranscript } from './read.ts';

const MOST_MATCHES = 1000;
const PAGES_PER_REQUEST = 4;
const PAGE_ENTRIES = 10_000;

/** What a person can read of an event, so that neither colour codes nor JSON's escapes come between the letters. */
function textOf(event: RunEvent): string {
  if (event.type === 'phase') return '';
  if (event.type === 'tool-call') return [event.name, ...fieldsOf(event.input).values()].join('\n');
  return stripVTControlCharacters(event.text);
}

/** Reads only a few pages, so that no request holds the database for long. */
export async function searchTranscript(
  db: Transaction,
  ticketId: number,
  { q, from }: { q: string; from: number },
): Promise<{ positions: number[]; next: number | null }> {
  const wanted = q.toLowerCase();
  const positions: number[] = [];
  let next = from;
  for (let page = 0; page < PAGES_PER_REQUEST; page++) {
    const { items, total } = await readTranscript(db, ticketId, { from: next, limit: PAGE_ENTRIES });
    for (const { position, event } of items) {
      if (!textOf(event).toLowerCase().includes(wanted)) continue;
      if (positions.length === MOST_MATCHES) return { positions, next: position };
      positions.push(position);
    }
    next += items.length;
    if (next >= total) return { positions, next: null };
  }
  return { positions, next };
}
