import type { LiveUpdate } from '@slipway/contract/api/live';
import { useEffect, useState } from 'react';
import { refreshTickets, refreshWaitingTickets } from '../features/tickets/api/refresh-tickets.ts';
import { refresh, refreshWhere } from '../lib/api.ts';
import { batched } from '../lib/batch.ts';
import { connectLive, onLiveUpdate } from '../lib/live.ts';
import { sessionQuery } from '../lib/session.tsx';

const PAUSE_MS = 250;

const ticketChanged = batched(refreshTickets, PAUSE_MS);
const waitsChanged = batched<void>(refreshWaitingTickets, 4 * PAUSE_MS);

/** Reads again the queries whose key starts with an update's type, and those that list it in `meta.refreshOn`. */
const changed = batched<LiveUpdate['type']>(
  (types) =>
    refreshWhere(({ queryKey: [name], meta }) =>
      types.some((type) => (type === name && type !== 'ticket') || meta?.refreshOn?.includes(type)),
    ),
  PAUSE_MS,
);

/** Keeps what is on screen up to date. False while the connection is lost. */
export function useLiveUpdates(): boolean {
  const [isConnected, setIsConnected] = useState(true);
  useEffect(() => {
    const stopListening = onLiveUpdate((update) => {
      if (update.type === 'ready') void refresh([]);
      else if (update.type !== 'transcript' && update.type !== 'activity') changed(update.type);
      if (update.type === 'ticket') ticketChanged(update.key);
      if (update.type === 'runners') waitsChanged();
    });
    const disconnect = connectLive((connected) => {
      setIsConnected(connected);
      // EventSource does not say why it failed, and the session may have ended.
      if (!connected) void refresh(sessionQuery.queryKey);
    });
    return () => {
      stopListening();
      disconnect();
    };
  }, []);
  return isConnected;
}
