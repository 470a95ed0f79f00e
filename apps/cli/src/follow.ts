import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import type { LiveUpdate } from '@slipway/contract/api/live';
import type { Ticket, TranscriptEntry } from '@slipway/contract/api/tickets';
import { API_PREFIX } from '@slipway/contract/client';
import { api, findAddress, isOutage } from './connection.ts';
import { request } from './http.ts';
import { isOutputClosed, note } from './output.ts';

const RECONNECT_MS = 300;
const OUTAGE_LIMIT_MS = 5 * 60_000;
/** Well above the interval of the server's heartbeats. */
const SILENCE_LIMIT_MS = 90_000;

type EntriesHandler = (entries: TranscriptEntry[]) => Promise<void>;

export interface FollowOptions {
  /** Gets each entry of the transcript once, in order. */
  onEntries?: EntriesHandler;
  /** Called before each attempt to reach a server that has gone. */
  onOutage?: () => Promise<void>;
  /** Stop early once nothing reads standard output. */
  needsReader?: boolean;
}

/** Each call of the result passes on the entries that have been added since the last. */
export function transcriptReader(key: string, onEntries: EntriesHandler): () => Promise<void> {
  let from = 0;
  return async () => {
    for (;;) {
      const query = { from, limit: 10_000 };
      const { items, total } = await api('GET /tickets/:key/transcript', { params: { key }, query });
      from += items.length;
      if (items.length > 0) await onEntries(items);
      if (from >= total || isOutputClosed()) return;
    }
  };
}

/** Returns the ticket once it is neither queued nor running, across restarts of the server. */
export async function followTicket(
  key: string,
  { onEntries, onOutage, needsReader }: FollowOptions = {},
): Promise<Ticket> {
  const readTranscript = onEntries && transcriptReader(key, onEntries);
  let lastWait: string | undefined;
  let downSince: number | undefined;
  let ticket: Ticket | undefined;

  const catchUp = async (hasTicketChanged: boolean): Promise<Ticket | undefined> => {
    // The ticket comes first: once it has settled, its transcript is whole.
    if (hasTicketChanged) ticket = await api('GET /tickets/:key', { params: { key } });
    await readTranscript?.();
    downSince = undefined;
    if (ticket?.state !== 'queued' && ticket?.state !== 'running') return ticket;
    const { waiting } = ticket;
    // Every ticket is `starting` for a moment.
    const wait =
      waiting && waiting.code !== 'starting'
        ? `${ticket.key} waits: ${waiting.message} ${waiting.nextStep}`
        : undefined;
    if (wait && wait !== lastWait) await note(wait);
    lastWait = wait;
    return needsReader && isOutputClosed() ? ticket : undefined;
  };

  for (;;) {
    try {
      const settled = await catchUp(true);
      if (settled) return settled;
      for await (const changes of changesOf(key, Boolean(onEntries))) {
        const result = await catchUp(changes.has('ticket') || changes.has('ready'));
        if (result) return result;
      }
    } catch (error) {
      if (!isOutage(error) || !(ticket || onOutage)) throw error;
      if (downSince === undefined && !onOutage) await note('Slipway does not answer. Waiting for it to come back.');
      downSince ??= Date.now();
      if (Date.now() - downSince > OUTAGE_LIMIT_MS) throw error;
      await onOutage?.();
    }
    await sleep(RECONNECT_MS);
  }
}

/** Yields the kinds of update that have come since it last did, until the connection ends for any reason. */
async function* changesOf(key: string, withTranscript: boolean): AsyncGenerator<Set<LiveUpdate['type']>> {
  const { url, token } = findAddress();
  const headers = { authorization: `Bearer ${token}`, accept: 'text/event-stream' };
  const response = await request(`${url}${API_PREFIX}/live`, { headers, timeout: SILENCE_LIMIT_MS }).catch(() => {});
  if (!response) return;

  let changes = new Set<LiveUpdate['type']>();
  let wake = (): void => {};
  response.on('close', () => wake());
  createInterface({ input: response })
    .on('error', () => response.destroy())
    .on('line', (line) => {
      if (!line.startsWith('data:')) return;
      const update = JSON.parse(line.slice('data:'.length)) as LiveUpdate;
      const isOurs = 'key' in update && update.key.toLowerCase() === key.toLowerCase();
      if (update.type !== 'ready' && !(isOurs && (withTranscript || update.type === 'ticket'))) return;
      changes.add(update.type);
      wake();
    });
  try {
    while (!response.destroyed) {
      if (changes.size === 0) await new Promise<void>((resolve) => (wake = resolve));
      const batch = changes;
      changes = new Set();
      if (batch.size > 0) yield batch;
    }
  } finally {
    response.destroy();
  }
}
