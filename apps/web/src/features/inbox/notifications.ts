import { useSyncExternalStore } from 'react';

const STORAGE_KEY = 'slipway.notifications';

/** Browsers offer notifications on HTTPS and loopback only, and some not at all. */
export const canNotify = isSecureContext && 'Notification' in window;

const isOn = (): boolean =>
  canNotify && Notification.permission === 'granted' && localStorage.getItem(STORAGE_KEY) !== null;

function subscribe(listener: () => void): () => void {
  addEventListener('storage', listener);
  return () => removeEventListener('storage', listener);
}

export const useNotificationsOn = (): boolean => useSyncExternalStore(subscribe, isOn);

/** Chrome on Android grants the permission, and then throws when a page makes a notification. */
function showFirst(): Notification {
  try {
    return new Notification('Slipway will notify you');
  } catch {
    throw new Error('This browser shows no notifications from a page. An admin can add Slack under Settings.');
  }
}

export async function setNotifications(wanted: boolean): Promise<void> {
  if (wanted && (await Notification.requestPermission()) !== 'granted') {
    throw new Error("The browser blocks Slipway's notifications. Allow them in its settings for this site.");
  }
  if (wanted) {
    showFirst();
    localStorage.setItem(STORAGE_KEY, 'on');
  } else {
    localStorage.removeItem(STORAGE_KEY);
  }
  // Only other tabs hear of a change by themselves.
  dispatchEvent(new StorageEvent('storage'));
}
