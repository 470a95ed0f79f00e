import { useEffect, useState } from 'react';
import { peopleKey } from '../features/people/api.ts';
import { projectsQuery } from '../features/projects/api/get-projects.ts';
import { runnersQuery } from '../features/runners/get-runners.ts';
import { refreshTickets, refreshWaitingTickets } from '../features/tickets/api/refresh-tickets.ts';
import { refresh } from '../lib/api.ts';
import { batched } from '../lib/batch.ts';
import { connectLive, onLiveUpdate } from '../lib/live.ts';
import { sessionQuery } from '../lib/session.tsx';

const PAUSE_MS = 250;

const ticketChanged = batched(refreshTickets, PAUSE_MS);
const runnersChanged = batched<void>(() => refresh(runnersQuery.queryKey), PAUSE_MS);
const waitsChanged = batched<void>(refreshWaitingTickets, 4 * PAUSE_MS);

/** Keeps what is on screen up to date. False while the connection is lost. */
export function useLiveUpdates(): boolean {
  const [isConnected, setIsConnected] = useState(true);
  useEffect(() => {
    const stopListening = onLiveUpdate((update) => {
      if (update.type === 'ready') void refresh([]);
      if (update.type === 'projects') void refresh(projectsQuery.queryKey);
      if (update.type === 'people') for (const key of [sessionQuery.queryKey, peopleKey]) void refresh(key);
      if (update.type === 'ticket') ticketChanged(update.key);
      if (update.type === 'runners') {
        runnersChanged();
        waitsChanged();
      }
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
