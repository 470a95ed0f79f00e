import type { Ticket } from '@slipway/contract/api/tickets';

/** Blockers and paths decide when a ticket starts, so they no longer matter once it runs or has pushed. */
export const canWait = ({ state, head }: Ticket): boolean =>
  head === null && state !== 'running' && state !== 'declined';
