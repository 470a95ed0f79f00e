import type { CampaignTicket } from '@slipway/contract/api/campaigns';
import { clsx } from 'clsx';
import { useMemo, useState, type CSSProperties } from 'react';
import { FirstFew } from '../../components/first-few.tsx';
import { OutsideCard, TicketCard } from './graph-cards.tsx';
import { layOut, NODE } from './layout.ts';

const pixels = (values: Record<string, number>): CSSProperties =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [`--${name}`, `${value}px`]));

const edgeLooks = { done: 'stroke-merged/60', open: 'stroke-muted/60', dropped: 'stroke-warn' };

function arrange(tickets: readonly CampaignTicket[]) {
  const own = new Map(tickets.map((ticket) => [ticket.key, ticket]));
  const blockers = new Map(tickets.flatMap((ticket) => ticket.blockers).map((blocker) => [blocker.key, blocker]));
  const isLinked = (ticket: CampaignTicket): boolean => ticket.blockers.length > 0 || blockers.has(ticket.key);
  const layout = layOut([
    ...tickets.filter(isLinked).map((ticket) => ({ key: ticket.key, after: ticket.blockers.map(({ key }) => key) })),
    ...[...blockers.keys()].filter((key) => !own.has(key)).map((key) => ({ key, after: [] })),
  ]);
  return { own, blockers, layout, loose: tickets.filter((ticket) => !isLinked(ticket)) };
}

/** Stages run from left to right, joined by arrows. On a phone they are a list, and each card says what it comes after. */
export function DependencyGraph({ tickets }: { tickets: readonly CampaignTicket[] }) {
  const { own, blockers, layout, loose } = useMemo(() => arrange(tickets), [tickets]);
  const [pointedAt, setPointedAt] = useState<string>();
  const { width, height, edges, stages } = layout;
  const cardOf = (key: string) => {
    const [ticket, blocker] = [own.get(key), blockers.get(key)];
    return ticket ? <TicketCard ticket={ticket} /> : blocker && <OutsideCard blocker={blocker} />;
  };

  return (
    <>
      {stages.length > 0 && (
        <section aria-label="Dependencies" className="space-y-2">
          <h2 className="text-[15px] font-semibold">Dependencies</h2>
          <div className="md:overflow-x-auto md:pb-2">
            <div
              style={pixels({ width, height, 'node-width': NODE.width, 'node-height': NODE.height })}
              className="relative max-md:space-y-3 md:h-(--height) md:w-(--width)"
            >
              <svg aria-hidden width={width} height={height} className="absolute inset-0 fill-none max-md:hidden">
                <marker
                  id="arrow"
                  viewBox="0 0 6 8"
                  refX={6}
                  refY={4}
                  markerWidth={6}
                  markerHeight={8}
                  markerUnits="userSpaceOnUse"
                >
                  <path d="M0 0 6 4 0 8z" className="fill-muted" />
                </marker>
                {edges.map(({ from, to, path }) => (
                  <path
                    key={`${from} ${to}`}
                    d={path}
                    markerEnd="url(#arrow)"
                    className={clsx(
                      pointedAt === from || pointedAt === to
                        ? 'stroke-accent stroke-2'
                        : ['stroke-[1.5]', edgeLooks[blockers.get(from)?.status ?? 'open']],
                    )}
                  />
                ))}
              </svg>
              {stages.map((nodes, index) => (
                <div key={index}>
                  <h3 className="mb-1.5 text-xs font-medium text-muted md:sr-only">Stage {index + 1}</h3>
                  <ul aria-label={`Stage ${index + 1}`} className="max-md:space-y-2">
                    {nodes.map(({ key, x, y }) => (
                      <li
                        key={key}
                        style={pixels({ x, y })}
                        className="md:absolute md:top-(--y) md:left-(--x) md:h-(--node-height) md:w-(--node-width)"
                        onPointerEnter={() => setPointedAt(key)}
                        onPointerLeave={() => setPointedAt(undefined)}
                        onFocus={() => setPointedAt(key)}
                        onBlur={() => setPointedAt(undefined)}
                      >
                        {cardOf(key)}
                      </li>
                    ))}
                  </ul>
                </div>
              ))}
            </div>
          </div>
        </section>
      )}
      {loose.length > 0 && (
        <section aria-label="Independent tickets" className="space-y-2">
          <h2 className="text-[15px] font-semibold">{stages.length > 0 ? 'Independent tickets' : 'Tickets'}</h2>
          <FirstFew items={loose} count={100}>
            {(shown) => (
              <ul className="grid gap-2 md:grid-cols-[repeat(auto-fill,minmax(14.75rem,1fr))] md:gap-3">
                {shown.map((ticket) => (
                  <li key={ticket.key} className="min-w-0">
                    <TicketCard ticket={ticket} />
                  </li>
                ))}
              </ul>
            )}
          </FirstFew>
        </section>
      )}
    </>
  );
}
