import type { CodeHost, PullRequest } from '@slipway/connectors/code-host';
import { RetryLaterError } from '@slipway/connectors/retry-later';
import { toProblem } from '@slipway/contract/errors';
import type { TicketPlan } from '@slipway/contract/steps';
import type { ProjectSettings } from '@slipway/contract/settings';
import { Prisma } from '@slipway/store/database';
import { SLIPWAY, type Context } from '../context.ts';
import { postAnswers } from '../follow-ups/post-answers.ts';
import type { Pushed } from '../runs/finish.ts';
import { changeTicket, type TicketChange } from '../tickets/change.ts';
import { branchOf } from '../tickets/view.ts';
import { pullRequestBody } from './pull-request-body.ts';
import { recordPull, type StoredPull } from './record.ts';
import { linksTo } from './repository-links.ts';

const include = { project: true, dossier: { select: { plan: true } } } as const;
type OwingTicket = Prisma.TicketGetPayload<{ include: typeof include }>;

const RESUME_MS = 30_000;
const MOST_ATTEMPTS = 10;
const LONGEST_BACKOFF_MS = 300_000;

/** Makes the writes that tickets owe to their code host. Each is owed in the database until it has been made. */
export function startPullSteps(context: Context): void {
  const { db, signals, background } = context;
  signals.on('pullStep', (id) => background.coalesce(`write ticket ${id}'s pull request`, () => takeStep(context, id)));
  background.repeat('resume pull requests', RESUME_MS, async () => {
    const owing = await db.ticket.findMany({ where: { pullStep: { in: ['open', 'close'] } }, select: { id: true } });
    for (const { id } of owing) signals.emit('pullStep', id);
  });
}

const stepAt = ({ background, signals }: Context, id: number, time: Date): void =>
  background.alarm(`ticket ${id}'s pull request`, time.getTime(), () => signals.emit('pullStep', id));

async function takeStep(context: Context, id: number): Promise<void> {
  const ticket = await context.db.ticket.findUniqueOrThrow({ where: { id }, include });
  if (ticket.pullStep === null) return;
  if (ticket.pullRetryAt && ticket.pullRetryAt > new Date()) return stepAt(context, id, ticket.pullRetryAt);

  let pull: PullRequest;
  try {
    const host = await context.codeHosts.open(ticket.project, { fresh: true });
    pull = await writePull(host, ticket);
    if (ticket.pullRequest && pull.state === 'open') {
      const pushed = ticket.unpublished ? ticket.reviewedHead : null;
      await postAnswers(context.db, host, { ticketId: id, number: pull.number, pushed });
    }
  } catch (error) {
    return changeTicket(context, id, async (change) => {
      if (change.ticket.pullStep === ticket.pullStep) await recordFailure(context, change, error);
    });
  }

  await changeTicket(context, id, async (change) => {
    await recordPull(change, pull);
    if (ticket.pullStep === 'close') return change.update(NOTHING_OWED);
    // A run may have pushed again in the meantime. That step is taken next.
    if (pull.state !== 'open' || change.ticket.reviewedHead !== ticket.reviewedHead) return;
    await change.apply('pull-opened', { actor: SLIPWAY, note: `Pull request #${pull.number}` });
    change.update({ unpublished: Prisma.DbNull, stoppedAtPull: false });
  });
}

const NOTHING_OWED = { pullStep: null, pullRetryAt: null, pullWaiting: Prisma.DbNull };

async function writePull(host: CodeHost, ticket: OwingTicket): Promise<PullRequest> {
  const { title, project } = ticket;
  const known = ticket.pullRequest as StoredPull | null;
  if (known) {
    if (ticket.pullStep === 'close') return host.ensureClosed(known.number);
    // If a person has merged or closed it during the run, ensuring one would open a second.
    const current = await host.readPullRequest(known.number);
    if (current.state !== 'open' || !ticket.unpublished) return current;
  }
  return host.ensurePullRequest({
    branch: branchOf(ticket),
    drafts: (project.settings as ProjectSettings).drafts,
    target: ticket.campaignBranch ?? project.target,
    title,
    body: pullRequestBody({
      ...(ticket.unpublished as Pushed),
      ticket,
      plan: ticket.dossier?.plan as TicketPlan | undefined,
      links: linksTo(project, ticket.reviewedHead ?? ''),
    }),
  });
}

async function recordFailure(context: Context, change: TicketChange, cause: unknown): Promise<void> {
  const { ticket, update, apply } = change;
  const error = toProblem(cause);
  const pullAttempts = ticket.pullAttempts + 1;

  if (cause instanceof RetryLaterError && pullAttempts < MOST_ATTEMPTS) {
    const backoffMs = Math.min(500 * 2 ** ticket.pullAttempts, LONGEST_BACKOFF_MS);
    const waitMs = Math.max(cause.retryAt.getTime() - Date.now(), backoffMs);
    const pullRetryAt = new Date(Date.now() + waitMs);
    const nextStep = `Slipway tries again at ${pullRetryAt.toISOString()}. The branch is pushed.`;
    update({ pullAttempts, pullRetryAt, pullWaiting: { ...error, nextStep } });
    stepAt(context, ticket.id, pullRetryAt);
  } else if (ticket.pullStep === 'open') {
    await apply('pull-failed', { actor: SLIPWAY, error });
    // Only a run can push the branch again.
    if (error.code === 'branch-missing') update({ stoppedAtPull: false });
  } else {
    const message = `Could not close the pull request: ${error.message}`;
    update({ ...NOTHING_OWED, error: { code: error.code, message, nextStep: 'Close it on the code host.' } });
  }
}
