/** With the day, unless that is today. */
export function formatMoment(at: string | number): string {
  const date = new Date(at);
  const isToday = date.toDateString() === new Date().toDateString();
  return date.toLocaleString([], {
    ...(!isToday && { month: 'short', day: 'numeric' }),
    hour: 'numeric',
    minute: '2-digit',
  });
}

export function Moment({ at }: { at: string }) {
  return (
    <time dateTime={at} title={new Date(at).toLocaleString()} className="whitespace-nowrap">
      {formatMoment(at)}
    </time>
  );
}

export const formatDay = (at: string): string => new Date(at).toLocaleDateString([], { dateStyle: 'medium' });
