import { plainLine, quote } from '@slipway/connectors/inert-markdown';
import type { Ticket } from '@slipway/contract/api/tickets';
import { limits } from '@slipway/contract/limits';

const LISTED = 200;
const TITLE_CHARACTERS = 120;

type Listed = Pick<Ticket, 'key' | 'title' | 'state' | 'pullRequest'>;

/** It changes only when a ticket joins, merges or is dropped, so that the code host is seldom written to. */
export function campaignPullBody(body: string, all: readonly Listed[]): string {
  const tickets = all.filter(({ state }) => state !== 'declined' && state !== 'cancelled');
  const left = tickets.filter(({ state }) => state !== 'merged').length;
  const line = ({ key, title, state, pullRequest }: Listed): string => {
    const link = state === 'merged' && pullRequest ? ` (${pullRequest.url})` : '';
    return `- [${state === 'merged' ? 'x' : ' '}] **${plainLine(key, TITLE_CHARACTERS)}**: ${plainLine(title, TITLE_CHARACTERS)}${link}`;
  };
  return [
    left > 0
      ? `**${tickets.length - left} of ${tickets.length} tickets have merged into this branch.** If this is merged now, the rest go on against the target.`
      : '**Every ticket of this campaign has merged into this branch.**',
    'Comments and failed CI here start no run. To have something changed, file a ticket in this campaign.',
    body.trim() && `## Campaign\n\n${quote(body.trim(), limits.campaignBodyCharacters)}`,
    `## Tickets\n\n${tickets.slice(0, LISTED).map(line).join('\n')}`,
    tickets.length > LISTED && `… and ${tickets.length - LISTED} more.`,
  ]
    .filter(Boolean)
    .join('\n\n');
}
