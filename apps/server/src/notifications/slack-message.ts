import { cutText } from '@slipway/connectors/cut-text';
import { eventLabels } from '@slipway/contract/notification-text';
import { eventIn, type Notice } from './notice.ts';

const TEXT_CHARACTERS = 3000;

const escape = (text: string): string => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

/** Slack formats nothing in these. It asks for its three control characters to be escaped in every text object. */
const plain = (text: string) => ({
  type: 'plain_text',
  text: cutText(escape(text), TEXT_CHARACTERS).replace(/&[a-z]*…$/, '…'),
  emoji: false,
});

function link(address: string | null, label: string): string[] {
  if (!address || !/^https?:\/\//.test(address) || !URL.canParse(address)) return [];
  return [`<${escape(new URL(address).href.replaceAll('|', '%7C'))}|${label}>`];
}

/** People's and agents' words go only where Slack shows them as they are. */
export function slackMessage(notice: Notice) {
  const { ticket, detail } = notice.data;
  const heading = ticket ? `${eventLabels[eventIn(notice)]}: ${ticket.key} ${ticket.title}` : 'A test from Slipway';
  const links = ticket ? [...link(ticket.url, 'Open the ticket'), ...link(ticket.pullRequestUrl, 'Pull request')] : [];
  const footer = [
    ...(links.length > 0 ? [{ type: 'mrkdwn', text: links.join(' · '), verbatim: true }] : []),
    ...(ticket ? [plain([ticket.project, ticket.owner].filter(Boolean).join(' · '))] : []),
  ];
  return {
    // Shown in a push notification.
    text: escape(heading),
    mrkdwn: false,
    unfurl_links: false,
    unfurl_media: false,
    blocks: [
      ...[heading, detail.trim()].filter(Boolean).map((text) => ({ type: 'section', text: plain(text) })),
      ...(footer.length > 0 ? [{ type: 'context', elements: footer }] : []),
    ],
  };
}
