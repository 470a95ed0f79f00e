import type { CiFailure, Feedback, Remark } from '@slipway/connectors/code-host';
import { stripHiddenText, stripInvisible } from '@slipway/connectors/hidden-text';
import { codeBlock } from '@slipway/contract/agent-text';
import { limits } from '@slipway/contract/limits';
import type { KnownSecrets } from '@slipway/system/secrets';
import { logExcerpt } from './log-excerpt.ts';
import { ciCause, type FollowUp } from './messages.ts';

const MOST_LOGS = 5;
const MOST_NAMES = 20;
const LOG_CHARACTERS = 6000;

/** The conversation is people's own, unless they turn to Slipway. A quotation of that does not count. */
const TO_SLIPWAY = /^(?![ \t]*>)(.*\s)?[@/]slipway(?![\w/-])/im;

/** The remarks that ask something of the agent, from anybody. */
export function requestsIn({ reviews, threads, comments }: Feedback): (FollowUp & { cause: string; author: string })[] {
  const nowhere = { path: null, line: null, thread: undefined };
  const placed: (readonly [Remark, { path: string | null; line: number | null; thread: string | undefined }])[] = [
    ...reviews
      .filter(({ verdict, body }) => verdict !== 'approved' || TO_SLIPWAY.test(body))
      .map((review) => [review, nowhere] as const),
    ...threads
      .filter(({ isResolved }) => !isResolved)
      .flatMap(({ id, path, line, comments }) => comments.map((one) => [one, { path, line, thread: id }] as const)),
    ...comments.filter(({ body }) => TO_SLIPWAY.test(body)).map((comment) => [comment, nowhere] as const),
  ];
  return placed
    .filter(([{ isOwn, body }]) => !isOwn && body.trim())
    .map(([{ id, author, body, url }, place]) => ({
      reason: 'review',
      cause: `remark:${id}`,
      author,
      text: body,
      place: { ...place, author, side: 'new', url },
    }));
}

/** Of those requests, the ones that trusted people made, as their page shows them. */
export async function keepTrusted(
  requests: ReturnType<typeof requestsIn>,
  isTrusted: (login: string) => Promise<boolean>,
): Promise<FollowUp[]> {
  const trusted: FollowUp[] = [];
  for (const { author, ...request } of requests) {
    const text = (await isTrusted(author)) && stripHiddenText(request.text.slice(0, limits.commentCharacters));
    if (text) trusted.push({ ...request, text });
    if (trusted.length === limits.commentsPerReview) break;
  }
  return trusted;
}

/** Secrets are masked before anything is cut, since a part of one could not be recognized. */
export function ciFollowUp(head: string, failures: readonly CiFailure[], secrets: KnownSecrets): FollowUp {
  const nameOf = ({ name }: CiFailure): string => stripInvisible(secrets.mask(name)).replace(/\s+/g, ' ').slice(0, 200);
  const names = failures.slice(0, MOST_NAMES).map(nameOf).join(', ');
  const logs = failures.slice(0, MOST_LOGS).map((failure) => {
    const excerpt = logExcerpt(secrets.mask(failure.log), LOG_CHARACTERS);
    return excerpt ? `From the log of ${nameOf(failure)}:\n${codeBlock(excerpt)}` : `${nameOf(failure)} left no log.`;
  });
  const more = failures.length > MOST_NAMES ? `, and ${failures.length - MOST_NAMES} more` : '';
  const text = [`CI failed on ${head.slice(0, 8)}: ${names}${more}.`, ...logs].join('\n\n');
  return { reason: 'checks', cause: ciCause(head), text };
}
