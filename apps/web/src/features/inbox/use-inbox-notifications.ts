import type { Ticket } from '@slipway/contract/api/tickets';
import { useInfiniteQuery } from '@tanstack/react-query';
import { useNavigate } from '@tanstack/react-router';
import { useEffect, useRef, useState } from 'react';
import { stayConnectedWhileHidden } from '../../lib/live.ts';
import { ticketListQuery } from '../tickets/api/list-tickets.ts';
import { needsYou } from '../tickets/states.ts';
import { noteOf } from '../tickets/ticket-note.ts';
import { useNotificationsOn } from './notifications.ts';

const WATCHED_TICKETS = 200;
/** Of one batch, such as all that a broken runner fails at once. */
const MOST_AT_ONCE = 3;

/** Of all the tabs that want to, one at a time gets true. */
function useIsChosenTab(wants: boolean): boolean {
  const [isChosen, setIsChosen] = useState(false);
  useEffect(() => {
    if (!wants) return undefined;
    const release = new AbortController();
    const hold = () =>
      new Promise((resolve) => {
        if (release.signal.aborted) return resolve(undefined);
        release.signal.addEventListener('abort', resolve);
        setIsChosen(true);
        stayConnectedWhileHidden(true);
      });
    void navigator.locks.request('slipway.notifications', hold);
    return () => {
      release.abort();
      setIsChosen(false);
      stayConnectedWhileHidden(false);
    };
  }, [wants]);
  return isChosen;
}

/** A ticket that needs a person again, after another run, is news again. */
const occasionOf = ({ key, state, run }: Ticket): string => `${key} ${state} ${run?.id}`;

export function useInboxNotifications(): void {
  const enabled = useIsChosenTab(useNotificationsOn());
  const navigate = useNavigate();
  const { data, isStale } = useInfiniteQuery({ ...ticketListQuery(needsYou, {}, WATCHED_TICKETS), enabled });
  const known = useRef<Set<string>>(undefined);

  useEffect(() => {
    if (!enabled) known.current = undefined;
    if (!enabled || !data || isStale) return;
    const tickets = data.pages.flatMap(({ items }) => items);
    const news = tickets.filter((ticket) => known.current?.has(occasionOf(ticket)) === false);
    known.current = new Set(tickets.map(occasionOf));
    for (const ticket of news.slice(0, MOST_AT_ONCE)) {
      const { key, title } = ticket;
      const notification = new Notification(`${key} needs you: ${title}`, { body: noteOf(ticket)?.text, tag: key });
      notification.onclick = () => {
        window.focus();
        notification.close();
        void navigate({ to: '/tickets/$key', params: { key } });
      };
    }
  }, [enabled, data, isStale, navigate]);
}
