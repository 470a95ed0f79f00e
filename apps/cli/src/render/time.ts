/** In the machine's own time zone. This locale writes dates from the year down. */
export const second = (time: string): string => new Date(time).toLocaleString('sv');
export const minute = (time: string): string => second(time).slice(0, 16);
export const day = (time: string): string => second(time).slice(0, 10);
