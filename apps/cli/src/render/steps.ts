import type { RouteResponse } from '@slipway/contract/api/routes';
import type { Comment } from '@slipway/contract/api/steps';
import { REVIEW_VERDICTS, UPDATE_TITLES } from '@slipway/contract/step-words';
import type { TicketPlan } from '@slipway/contract/steps';
import { paint } from '../output.ts';
import { paragraphs } from './ticket.ts';

const indent = (text: string): string => text.replace(/^/gm, '  ');

export function renderPlan(key: string, { text, approved, approvedBy }: TicketPlan): string {
  const status = approvedBy ? `Approved by ${approvedBy}.` : 'It needed no approval.';
  const ask = `Approve it with \`slipway ticket plan ${key} --approve\`, or reply to have it written again.`;
  return paragraphs(text, approved ? status : ask);
}

export function renderEvidence(evidence: RouteResponse<'GET /tickets/:key/evidence'>): string {
  const { head, walkthrough, updates, checks, review, screenshots, folder } = evidence;
  if (!head) return 'It has no finished work yet.';
  const results = checks.map(({ command, passed, ms, output }) =>
    [
      `${passed ? paint('green', 'passed') : paint('red', 'failed')}  ${command} (${(ms / 1000).toFixed(1)} s)`,
      output && indent(output),
    ]
      .filter(Boolean)
      .join('\n'),
  );
  return paragraphs(
    walkthrough,
    ...updates.map(({ reason, text }) => `${paint('bold', UPDATE_TITLES[reason])}\n${text}`),
    `${paint('bold', `Checks of ${head.slice(0, 8)}`)}\n${results.join('\n') || 'The project has none.'}`,
    review &&
      `${paint('bold', `${review.agent} ${REVIEW_VERDICTS[review.verdict]} at ${review.head.slice(0, 8)}`)}\n${review.text}`,
    screenshots.length > 0 && `Screenshots: ${screenshots.map(({ name }) => name).join(', ')}`,
    folder && `The branch has all this in ${folder}.`,
  );
}

export function renderComments(comments: Comment[]): string {
  if (comments.length === 0) return 'No review comments.';
  return paragraphs(
    ...comments.map(({ author, path, line, text, state, answer }) => {
      const title = `${author}${path ? ` on ${path}` : ''}${line ? `:${line}` : ''} (${state})`;
      return `${paint('bold', title)}\n${text}${answer ? `\n${indent(answer)}` : ''}`;
    }),
  );
}
