import type { RouteInput } from '@slipway/contract/api/routes';
import type { Ticket } from '@slipway/contract/api/tickets';
import { queryOptions, useMutation } from '@tanstack/react-query';
import { api, refresh } from '../../lib/api.ts';
import { refreshTickets } from '../tickets/api/refresh-tickets.ts';

const CAMPAIGNS = ['campaigns'];

export const campaignsQuery = queryOptions({
  queryKey: CAMPAIGNS,
  queryFn: () => api('GET /campaigns', { query: {} }),
  meta: { refreshOn: ['ticket'] },
});

/** For choosing one, where their progress does not matter. */
export const openCampaignsQuery = (project: string) =>
  queryOptions({
    queryKey: [...CAMPAIGNS, { project }],
    queryFn: () => api('GET /campaigns', { query: { project } }),
    select: (campaigns) => campaigns.filter(({ state }) => state === 'open'),
  });

export const campaignQuery = (name: string) =>
  queryOptions({
    queryKey: [...CAMPAIGNS, name],
    queryFn: () => api('GET /campaigns/:name', { params: { name } }),
    meta: { refreshOn: ['ticket', 'runners'] },
  });

export const useCreateCampaign = () =>
  useMutation({
    mutationFn: (body: RouteInput<'POST /campaigns'>['body']) => api('POST /campaigns', { body }),
    onSuccess: () => refresh(CAMPAIGNS),
  });

export const useCampaignAction = (name: string) =>
  useMutation({
    mutationFn: (action: 'sync' | 'decline'): Promise<unknown> =>
      api(`POST /campaigns/:name/${action}`, { params: { name } }),
    onSuccess: () => refresh(CAMPAIGNS),
  });

const useTicketChange = <Input>(mutationFn: (input: Input) => Promise<Ticket>) =>
  useMutation({ mutationFn, onSuccess: ({ key }) => Promise.all([refreshTickets([key]), refresh(CAMPAIGNS)]) });

export const useAddBlockers = (key: string) =>
  useTicketChange((keys: string[]) => api('POST /tickets/:key/blockers', { params: { key }, body: { keys } }));

export const useRemoveBlocker = (key: string) =>
  useTicketChange((blocker: string) => api('DELETE /tickets/:key/blockers/:blocker', { params: { key, blocker } }));

export const useChangePaths = (key: string) =>
  useTicketChange((body: RouteInput<'PATCH /tickets/:key/paths'>['body']) =>
    api('PATCH /tickets/:key/paths', { params: { key }, body }),
  );

export const useMoveTicket = (key: string) =>
  useTicketChange((campaign: string | null) =>
    api('PUT /tickets/:key/campaign', { params: { key }, body: { campaign } }),
  );
