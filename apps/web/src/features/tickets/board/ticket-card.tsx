import type { Ticket } from '@slipway/contract/api/tickets';
import { Link } from '@tanstack/react-router';
import { clsx } from 'clsx';
import { memo, use, type DragEvent } from 'react';
import { toneText } from '../../../components/badge.tsx';
import { Activity } from '../activity.tsx';
import { StateIcon } from '../state-icon.tsx';
import { canAssign, stateLabels } from '../states.ts';
import { noteOf } from '../ticket-note.ts';
import { BoardContext } from './board-context.ts';
import { AgentName, MachineName, PriorityIcon, PullOrAge, Results } from './card-parts.tsx';

interface TicketCardProps {
  ticket: Ticket;
  column: string;
  isSelected: boolean;
}

/** The state's icon, which gives way to a checkbox under the pointer. */
function Marker({ ticket: { key, state }, isSelected }: TicketCardProps) {
  const { controls } = use(BoardContext);
  return (
    <span className="relative z-10 grid size-3.5 shrink-0 place-items-center">
      <span role="img" aria-label={stateLabels[state]}>
        <StateIcon state={state} />
      </span>
      {controls && (
        <input
          type="checkbox"
          aria-label={`Select ${key}`}
          tabIndex={-1}
          checked={isSelected}
          onChange={() => controls.toggle(key)}
          className="absolute size-4 cursor-pointer accent-action opacity-0 group-hover:opacity-100 checked:opacity-100"
        />
      )}
    </span>
  );
}

/** A card on the board, or a row of the list. */
export const TicketCard = memo(function TicketCard(props: TicketCardProps) {
  const { ticket, column, isSelected } = props;
  const { filter, isList, controls } = use(BoardContext);
  const { key, state, run } = ticket;
  const note = noteOf(ticket);
  const activity = state === 'running' && run?.state === 'running' && (
    <Activity key={run.id} ticketKey={key} run={run} />
  );

  const item = {
    draggable: controls && canAssign(state),
    onDragStart(event: DragEvent) {
      event.dataTransfer.setData('text/plain', key);
      // Chromium drops a drag whose start changes what lies under the pointer.
      setTimeout(() => controls?.drag(key));
    },
    onDragEnd: () => setTimeout(() => controls?.drag(undefined)),
  };
  const common = 'group relative text-xs text-muted -outline-offset-2 outline-accent has-[a:focus-visible]:outline-2';
  const title = (className: string) => (
    <Link
      data-card={key}
      dir="auto"
      draggable={false}
      to="/tickets/$key"
      params={{ key }}
      search={{ ...filter, column }}
      className={clsx('scroll-m-24 text-sm font-medium text-ink outline-none after:absolute after:inset-0', className)}
    >
      {ticket.title}
    </Link>
  );

  if (isList) {
    return (
      <li
        {...item}
        className={clsx(common, 'flex h-10 items-center gap-3 px-4', isSelected ? 'bg-accent/8' : 'hover:bg-inset/60')}
      >
        <Marker {...props} />
        <span className="w-16 shrink-0 truncate sm:w-20">{key}</span>
        <span className="w-3.5 shrink-0 max-sm:hidden">
          <PriorityIcon ticket={ticket} />
        </span>
        {title('min-w-0 flex-3 truncate')}
        <span className="flex min-w-0 flex-2 gap-2 max-md:hidden">
          {note ? <span className={clsx('truncate', toneText[note.tone])}>{note.text}</span> : activity}
        </span>
        <AgentName ticket={ticket} className="w-25 max-xl:hidden" />
        <MachineName ticket={ticket} className="w-24 max-lg:hidden" />
        <Results ticket={ticket} className="w-36 max-lg:hidden" />
        <span className="w-14 shrink-0 text-right">
          <PullOrAge ticket={ticket} />
        </span>
      </li>
    );
  }
  return (
    <li
      {...item}
      className={clsx(
        common,
        'card flex flex-col gap-1.5 p-2.5',
        isSelected ? 'border-accent' : 'hover:border-line-strong',
      )}
    >
      <div className="flex h-5 items-center gap-1.5 whitespace-nowrap">
        <Marker {...props} />
        <span className="min-w-0 flex-1 truncate">
          {key}
          {ticket.campaign && ` · ${ticket.campaign}`}
        </span>
        <PriorityIcon ticket={ticket} />
        <PullOrAge ticket={ticket} />
      </div>
      {title('line-clamp-3')}
      {activity && <p className="flex flex-col gap-0.5">{activity}</p>}
      {note && <p className={clsx('line-clamp-3', toneText[note.tone])}>{note.text}</p>}
      <div className="flex flex-wrap justify-between gap-x-2 gap-y-1.5 pt-0.5 not-has-[svg]:hidden">
        <AgentName ticket={ticket} className="shrink-0 empty:hidden" />
        <MachineName ticket={ticket} />
      </div>
      <Results ticket={ticket} className="empty:hidden" />
    </li>
  );
});
