import type { LiveUpdate } from '@slipway/contract/api/live';
import { API_PREFIX } from '@slipway/contract/client';

type Listener = (update: LiveUpdate) => void;

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 5000;
const listeners = new Set<Listener>();

let staysOpen = false;
const RECONSIDER = 'slipway-reconsider-live';

/** For the one tab that tells of news while it is hidden. */
export function stayConnectedWhileHidden(stays: boolean): void {
  staysOpen = stays;
  if (document.hidden) document.dispatchEvent(new Event(RECONSIDER));
}

export function onLiveUpdate(listener: Listener): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Keeps the stream of updates open until the returned function is called. */
export function connectLive(onConnectedChange: (connected: boolean) => void): () => void {
  let source: EventSource | undefined;
  let retryTimer: ReturnType<typeof setTimeout> | undefined;
  let retryMs = FIRST_RETRY_MS;

  const close = (): void => {
    source?.close();
    clearTimeout(retryTimer);
  };
  const open = (): void => {
    close();
    // Over HTTP/1.1 a browser has six connections to a host for all its tabs, so a hidden tab gives its own back.
    if (document.hidden && !staysOpen) return;
    source = new EventSource(`${API_PREFIX}/live`);
    source.onmessage = ({ data }: MessageEvent<string>) => {
      const update = JSON.parse(data) as LiveUpdate;
      if (update.type === 'ready') {
        retryMs = FIRST_RETRY_MS;
        onConnectedChange(true);
      }
      for (const listener of listeners) listener(update);
    };
    // EventSource gives up for good on an error status, which is what a proxy sends while the server restarts.
    source.onerror = () => {
      close();
      onConnectedChange(false);
      retryTimer = setTimeout(open, retryMs);
      retryMs = Math.min(retryMs * 2, LONGEST_RETRY_MS);
    };
  };

  open();
  const events = ['visibilitychange', RECONSIDER];
  for (const name of events) document.addEventListener(name, open);
  return () => {
    for (const name of events) document.removeEventListener(name, open);
    close();
  };
}
