import { useEffect, useMemo, useSyncExternalStore } from 'react';
import { api } from '../../lib/api.ts';
import { batched } from '../../lib/batch.ts';
import { onLiveUpdate } from '../../lib/live.ts';
import { TranscriptStore } from './transcript-store.ts';

const PAUSE_MS = 80;

/** Renders again whenever the store changes. */
export function useTranscript(key: string): TranscriptStore {
  const store = useMemo(
    () =>
      new TranscriptStore((from, limit) =>
        api('GET /tickets/:key/transcript', { params: { key }, query: { from, limit } }),
      ),
    [key],
  );
  useEffect(() => {
    const grow = batched<number>((totals) => store.grow(Math.max(...totals)), PAUSE_MS);
    void store.catchUp();
    return onLiveUpdate((update) => {
      if (update.type === 'ready') void store.catchUp();
      if (update.type === 'transcript' && update.key === key) grow(update.total);
    });
  }, [store, key]);
  useSyncExternalStore(store.subscribe, () => store.version);
  return store;
}
