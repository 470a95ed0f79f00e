import type { Runner } from '@slipway/contract/api/runners';
import type { Ticket } from '@slipway/contract/api/tickets';
import { useMutation } from '@tanstack/react-query';
import { useNavigate } from '@tanstack/react-router';
import { Ban, Play, RotateCw, Server, Square, Trash2, type LucideIcon } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Button } from '../../components/button.tsx';
import { Failure } from '../../components/callout.tsx';
import { Confirm } from '../../components/confirm.tsx';
import { api, refresh } from '../../lib/api.ts';
import type { Command } from '../../lib/commands.ts';
import { useCan } from '../../lib/session.tsx';
import { useAssign, useTicketAction } from './api/change-ticket.ts';
import { LISTS } from './api/list-tickets.ts';
import { AssignDialog } from './assign-dialog.tsx';
import { actionsByState, canAssign } from './states.ts';

export interface Action extends Command {
  Icon: LucideIcon;
  isPrimary?: boolean;
  /** Seldom wanted, so it has no button of its own. */
  isRare?: boolean;
  isBusy: boolean;
}

const looks = {
  start: { label: 'Start', Icon: Play, isPrimary: true },
  retry: { label: 'Retry', Icon: RotateCw, isPrimary: true },
  cancel: { label: 'Cancel', Icon: Square },
  decline: { label: 'Decline', Icon: Ban },
};

/** What this person can do to a ticket. `feedback` holds the dialogs and the last failure, and must be rendered. */
export function useTicketActions(ticket: Ticket, runners: Runner[]): { actions: Action[]; feedback: ReactNode } {
  const { key, state, pullRequest } = ticket;
  const [dialog, setDialog] = useState<'assign' | 'decline' | 'delete'>();
  const [isMember, isAdmin] = [useCan('member'), useCan('admin')];
  const navigate = useNavigate();
  const [act, assign] = [useTicketAction(key), useAssign(key)];
  const remove = useMutation({
    mutationFn: () => api('DELETE /tickets/:key', { params: { key } }),
    onSuccess: () => navigate({ to: '/' }).then(() => refresh([LISTS])),
  });
  const latest = [act, assign, remove].reduce((last, one) => (one.submittedAt > last.submittedAt ? one : last));
  const action = (look: Omit<Action, 'run' | 'isBusy'>, run: () => void): Action => ({
    ...look,
    run,
    isBusy: latest.isPending,
  });
  const own = (name: keyof typeof looks, isRare = false): Action =>
    action({ ...looks[name], isRare }, () => (name === 'decline' ? setDialog(name) : act.mutate(name)));

  const usual = actionsByState[state];
  const hasEnded = ['merged', 'declined', 'cancelled'].includes(state);
  const actions = [
    canAssign(state) &&
      action({ label: 'Assign', Icon: Server, keys: 'a', isRare: runners.length < 2 }, () => setDialog('assign')),
    ...usual.map((name) => own(name)),
    ...(hasEnded ? [] : (['cancel', 'decline'] as const).filter((name) => !usual.includes(name))).map((name) =>
      own(name, true),
    ),
    isAdmin &&
      (hasEnded || state === 'backlog') &&
      action({ label: 'Delete', Icon: Trash2, isRare: true }, () => setDialog('delete')),
  ].filter((one): one is Action => isMember && one !== false);

  const close = (): void => setDialog(undefined);
  const feedback = (
    <>
      <Failure error={latest.error} />
      {dialog === 'assign' && <AssignDialog subject={key} runners={runners} onAssign={assign.mutate} onClose={close} />}
      {dialog === 'decline' && (
        <Confirm
          title={`Decline ${key}?`}
          action="Decline ticket"
          onConfirm={() => act.mutate('decline')}
          onClose={close}
        >
          This ends the ticket{pullRequest?.state === 'open' && ' and closes its pull request'}. It cannot be run again.
        </Confirm>
      )}
      {dialog === 'delete' && (
        <Confirm title={`Delete ${key}?`} action="Delete ticket" onConfirm={() => remove.mutate()} onClose={close}>
          Its text, transcript and history are gone for good.
        </Confirm>
      )}
    </>
  );
  return { actions, feedback };
}

export function ActionButtons({ actions }: { actions: Action[] }) {
  return actions
    .filter(({ isRare }) => !isRare)
    .map(({ label, Icon, isPrimary, isBusy, run }) => (
      <Button key={label} variant={isPrimary ? 'primary' : 'secondary'} disabled={isBusy} onClick={run}>
        <Icon /> {label}
      </Button>
    ));
}
