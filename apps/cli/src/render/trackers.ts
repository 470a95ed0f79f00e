import type { Delivery, Tracker } from '@slipway/contract/api/trackers';
import { canBeRead, describeStartRule, describeStates, isPolled, trackerNames } from '@slipway/contract/tracker-names';
import { fields, renderProblem, table } from '../output.ts';
import { second } from './time.ts';

function renderTracker(tracker: Tracker): string {
  const { project, kind, scope, url, start, states, pollSeconds, polledAt, stale, unwritten } = tracker;
  const facts = fields({
    Tracker: `${trackerNames[kind]} for ${project}`,
    Issues: [scope, url].filter(Boolean).join(' at '),
    Starts: describeStartRule(start),
    States: canBeRead(kind, tracker.hasToken) ? describeStates(states) : null,
    Polling: isPolled(tracker) ? `every ${pollSeconds} s${polledAt ? `, last at ${second(polledAt)}` : ''}` : 'off',
    Webhook: tracker.webhookUrl,
    Refused: tracker.refusedAt && `a webhook with a wrong signature, last at ${second(tracker.refusedAt)}`,
  });
  return [
    facts,
    ...(stale ? [renderProblem({ ...stale, message: `Stale: ${stale.message}` })] : []),
    ...unwritten.map(({ issue, problem }) =>
      renderProblem({ ...problem, message: `Could not write to ${issue}: ${problem.message}` }),
    ),
  ].join('\n');
}

export const renderTrackers = (trackers: Tracker[]): string =>
  trackers.map(renderTracker).join('\n\n') || 'No trackers. Connect one with `slipway tracker connect PROJECT KIND`.';

export const renderConnected = ({ secret, ...tracker }: Tracker & { secret: string | null }): string =>
  [
    renderTracker(tracker),
    ...(secret ? [`The webhook's secret is shown only now:\n${secret}`] : []),
    `Try it with \`slipway tracker test ${tracker.project} ${tracker.kind}\`.`,
  ].join('\n\n');

const sourceOf = ({ source, event, copies }: Delivery): string =>
  `${source} ${event}${copies > 1 ? ` (${copies} copies)` : ''}`;

export const renderDelivery = (delivery: Delivery): string =>
  fields({
    Delivery: `${delivery.id}, ${sourceOf(delivery)}, at ${second(delivery.receivedAt)}`,
    Issue: delivery.issue,
    Ticket: delivery.ticket,
    Outcome: `${delivery.outcome}: ${delivery.detail}`,
  });

export function renderDeliveries(deliveries: Delivery[]): string {
  if (deliveries.length === 0) return 'Nothing has arrived in the last 14 days.';
  const rows = deliveries.map((one) => [
    `${one.id}`,
    second(one.receivedAt),
    sourceOf(one),
    one.issue ?? '',
    one.ticket ?? '',
    one.outcome,
    one.detail,
  ]);
  return table([['ID', 'TIME', 'FROM', 'ISSUE', 'TICKET', 'OUTCOME', 'DETAIL'], ...rows]);
}
