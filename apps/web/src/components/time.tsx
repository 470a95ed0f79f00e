import { useEffect, useState } from 'react';
import { formatAge, formatDuration } from '../lib/format.ts';

function useNow(everyMs: number): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), everyMs);
    return () => clearInterval(timer);
  }, [everyMs]);
  return now;
}

export function Age({ at }: { at: string }) {
  const now = useNow(30_000);
  return (
    <time dateTime={at} title={new Date(at).toLocaleString()} className="whitespace-nowrap">
      {formatAge(now - Date.parse(at))}
    </time>
  );
}

export function Elapsed({ since }: { since: string }) {
  const seconds = Math.max(1, Math.round((useNow(1000) - Date.parse(since)) / 1000));
  return <span className="tabular-nums">{seconds < 60 ? `${seconds} s` : formatDuration(seconds * 1000)}</span>;
}
