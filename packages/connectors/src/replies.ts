// How a reply is ensured and recognized, whatever the host.
import { createHash } from 'node:crypto';
import type { Feedback, Remark, Reply, ReviewThread } from './code-host.ts';
import { cutAtLine } from './pull-request-text.ts';

const MARK = '<!-- slipway:reply ';
const REPLY_CHARACTERS = 60_000;

/** The mark is first, so a quotation of a reply is none. Anyone can type it, so the author must fit too. */
export const isOwnRemark = ({ author, body }: Pick<Remark, 'author' | 'body'>, self: string): boolean =>
  body.startsWith(MARK) && author.toLowerCase() === self.toLowerCase();

const remarksOf = ({ reviews, threads, comments }: Feedback): Remark[] => [
  ...reviews,
  ...threads.flatMap((thread) => thread.comments),
  ...comments,
];

/** Sets `isOwn`. The host is asked who we are only if a remark has the mark. */
export async function markOwn(feedback: Feedback, readSelf: () => Promise<string>): Promise<Feedback> {
  const marked = remarksOf(feedback).filter(({ body }) => body.startsWith(MARK));
  const self = marked.length > 0 ? await readSelf() : '';
  for (const remark of marked) remark.isOwn = isOwnRemark(remark, self);
  return feedback;
}

/** Undefined if the reply is there already. */
export function planReply(
  feedback: Feedback,
  { thread, topic, body }: Reply,
): { thread: ReviewThread | undefined; body: string } | undefined {
  const identity = createHash('sha256').update(`${thread}\n${topic}`).digest('hex').slice(0, 16);
  const mark = `${MARK}${identity} -->`;
  if (remarksOf(feedback).some((remark) => remark.isOwn && remark.body.startsWith(mark))) return undefined;
  return {
    thread: feedback.threads.find(({ id }) => id === thread),
    body: `${mark}\n\n${cutAtLine(body.trim(), REPLY_CHARACTERS)}`,
  };
}
