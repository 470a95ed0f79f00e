import { stripVTControlCharacters } from 'node:util';
import type { RunEvent, TimedEvent } from '@slipway/contract/events';
import { fieldsOf, subjectOf, toolLabel } from '@slipway/contract/tool-input';

const ACTIVITY_CHARACTERS = 120;
const READ_CHARACTERS = 1000;

function describe(event: RunEvent): string {
  if (event.type === 'tool-call') return `${toolLabel(event.name)} ${subjectOf(fieldsOf(event.input))}`;
  const isSaid = event.type === 'output' || (event.type === 'message' && event.role === 'agent');
  return isSaid ? event.text.slice(0, READ_CHARACTERS) : '';
}

/** One short line on what a run does now. Empty at the start of a phase, and undefined if these events do not say. */
export function activityOf(events: readonly TimedEvent[]): string | undefined {
  for (const { event } of events.toReversed()) {
    if (event.type === 'phase') return '';
    // The database takes neither a NUL nor half of a surrogate pair.
    const line = stripVTControlCharacters(describe(event))
      .replace(/[\s\p{Cc}\p{Cs}]+/gu, ' ')
      .trim();
    if (line) return Array.from(line).slice(0, ACTIVITY_CHARACTERS).join('');
  }
  return undefined;
}
