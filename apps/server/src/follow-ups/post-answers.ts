import type { CodeHost } from '@slipway/connectors/code-host';
import { quote } from '@slipway/connectors/inert-markdown';
import type { Database } from '@slipway/store/database';
import type { FollowUp } from './messages.ts';

const ANSWER_CHARACTERS = 10_000;

/** One reply for each thread. `pushed` is the commit that the run pushed, if it did. */
export async function postAnswers(
  db: Database,
  host: CodeHost,
  { ticketId, number, pushed }: { ticketId: number; number: number; pushed: string | null },
): Promise<void> {
  const owed = await db.message.findMany({ where: { ticketId, isAnswerOwed: true }, orderBy: { id: 'asc' } });
  if (owed.length === 0) return;
  const threadOf = ({ place }: (typeof owed)[number]) => (place as FollowUp['place'])?.thread ?? null;
  for (const thread of new Set(owed.map(threadOf))) {
    const own = owed.filter((message) => threadOf(message) === thread);
    const answers = [...new Set(own.map(({ answer }) => answer))].join('\n\n');
    const result = pushed ? `Pushed ${pushed}.` : 'Nothing was changed.';
    const body = `${quote(answers, ANSWER_CHARACTERS)}\n\n${result}`;
    await host.ensureReply(number, { thread, topic: `answer-${own[0]?.id}`, body });
    await db.message.updateMany({ where: { id: { in: own.map(({ id }) => id) } }, data: { isAnswerOwed: false } });
  }
}
