import type { RouteInput } from '@slipway/contract/api/routes';
import type { Ticket } from '@slipway/contract/api/tickets';
import { useMutation } from '@tanstack/react-query';
import { api } from '../../../lib/api.ts';
import type { TicketAction } from '../states.ts';
import { refreshTickets } from './refresh-tickets.ts';

// The answer is not stored: a live update may already have brought a newer state.
const useTicketMutation = <Input>(mutationFn: (input: Input) => Promise<Ticket>) =>
  useMutation({ mutationFn, onSuccess: ({ key }) => refreshTickets([key]) });

export const useTicketAction = (key: string) =>
  useTicketMutation((action: TicketAction) => api(`POST /tickets/:key/${action}`, { params: { key } }));

export const useAssign = (key: string) =>
  useTicketMutation((runner: string | null) => api('POST /tickets/:key/assign', { params: { key }, body: { runner } }));

export const useApprovePlan = (key: string) =>
  useTicketMutation((body: RouteInput<'POST /tickets/:key/plan/approve'>['body']) =>
    api('POST /tickets/:key/plan/approve', { params: { key }, body }),
  );

export const useSendReview = (key: string) =>
  useTicketMutation((body: RouteInput<'POST /tickets/:key/comments'>['body']) =>
    api('POST /tickets/:key/comments', { params: { key }, body }),
  );

export const useReply = (key: string) =>
  useTicketMutation((text: string) => api('POST /tickets/:key/reply', { params: { key }, body: { text } }));

export const useApprove = (key: string) =>
  useTicketMutation((body: RouteInput<'POST /tickets/:key/approve'>['body']) =>
    api('POST /tickets/:key/approve', { params: { key }, body }),
  );
