import { signatureHeaders } from '@slipway/connectors/standard-webhooks';
import { toProblem } from '@slipway/contract/errors';
import { Prisma } from '@slipway/store/database';
import type { Context } from '../context.ts';
import { judgeAnswer, nextAttemptAt, type Verdict } from './judge.ts';
import type { Notice } from './notice.ts';
import { slackMessage } from './slack-message.ts';
import type { DestinationRow, NotificationRow } from './view.ts';

/** Slack takes one message a second from an incoming webhook. */
const SLACK_GAP_MS = 1000;

async function send({ vault, network }: Context, to: DestinationRow, message: NotificationRow): Promise<Verdict> {
  try {
    const { post } = await import('./post.ts');
    const url = new URL(vault.unseal(to.sealedUrl, `the address of ${to.name}`));
    const notice = JSON.parse(message.body) as Notice;
    const body = to.kind === 'slack' ? JSON.stringify(slackMessage(notice)) : message.body;
    const secret = to.sealedSecret && vault.unseal(to.sealedSecret, `the signing secret of ${to.name}`);
    const headers = secret ? signatureHeaders(secret, `msg_${message.messageId}`, body, new Date()) : {};
    return judgeAnswer(to.kind, url.host, await post(url, headers, body, network), new Date());
  } catch (error) {
    return { problem: toProblem(error) };
  }
}

/** Sends once and records how it went. Only a pending notification gets further attempts. */
export async function attempt(
  context: Context,
  destination: DestinationRow,
  notification: NotificationRow,
): Promise<NotificationRow> {
  const { db, live } = context;
  const verdict = await send(context, destination, notification);
  const now = new Date();
  const attempts = notification.attempts + 1;
  const dueAt = notification.dueAt && nextAttemptAt(verdict, attempts, now, Math.random());
  const problem = verdict.problem && { ...verdict.problem };
  const quietUntil =
    verdict.quietUntil ?? (destination.kind === 'slack' ? new Date(now.getTime() + SLACK_GAP_MS) : undefined);

  // Either may have been removed meanwhile.
  await db.notification.updateMany({
    where: { id: notification.id },
    data: { attempts, dueAt, isSent: !problem, problem: problem ?? Prisma.DbNull },
  });
  if (quietUntil || verdict.isGone) {
    await db.destination.updateMany({
      where: { id: destination.id, sealedUrl: destination.sealedUrl },
      data: { quietUntil, isPaused: verdict.isGone },
    });
  }
  live.publish({ type: 'destinations' });
  return { ...notification, attempts, dueAt, isSent: !problem, problem };
}
