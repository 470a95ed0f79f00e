import { z } from 'zod';
import { limits } from '../limits.ts';
import { ticketFilterSchema, ticketListSchema, ticketSchema, ticketStateSchema } from './tickets.ts';

const params = z.object({ key: z.string().max(64) });

export const boardRoutes = {
  'GET /ticket-counts': {
    summary: `Count the tickets in each state. A count stops at ${limits.countedTickets}`,
    role: 'viewer',
    query: ticketFilterSchema,
    response: z.partialRecord(ticketStateSchema, z.int()),
  },
  'GET /tickets/:key/neighbours': {
    summary: 'Read the keys before and after a ticket in a list, whether or not it is still in that list',
    role: 'viewer',
    params,
    query: ticketListSchema,
    response: z.object({ previous: z.string().nullable(), next: z.string().nullable() }),
  },
  'POST /tickets/:key/assign': {
    summary: 'Queue a ticket for one runner, or with null for any free slot',
    role: 'member',
    audit: ['runner'],
    params,
    body: z.strictObject({ runner: z.string().max(100).nullable().default(null) }),
    response: ticketSchema,
  },
  'GET /tickets/:key/transcript/matches': {
    summary: 'Find the entries that hold a text, in any case. While `next` is set, ask again from there',
    role: 'viewer',
    params,
    query: z.object({
      q: z.string().min(1).max(limits.searchCharacters),
      from: z.coerce.number<number>().int().min(0).default(0),
    }),
    response: z.object({ positions: z.array(z.int()), next: z.int().nullable() }),
  },
} as const;
