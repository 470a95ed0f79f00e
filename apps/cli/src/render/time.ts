/** In the machine's own time zone, and without `Intl`, whose first use takes a fifth of a command's time. */
export function second(time: string): string {
  const date = new Date(time);
  const local = new Date(date.getTime() - date.getTimezoneOffset() * 60_000);
  return local.toISOString().slice(0, 19).replace('T', ' ');
}

export const minute = (time: string): string => second(time).slice(0, 16);
export const day = (time: string): string => second(time).slice(0, 10);
