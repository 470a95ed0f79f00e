import type { Database } from '@slipway/store/database';
import type { Gate } from '../dispatch/gates.ts';

export const REVIEW_LIMIT_TOPIC = 'review-limit:';
export const reviewLimitTopic = (projectId: number): string => `${REVIEW_LIMIT_TOPIC}${projectId}:`;

/** Runs that have pushed nothing yet count too, or ten free slots would pass a limit of one. */
async function countAwaitingReview(db: Database, projectId: number): Promise<number> {
  const [pushed, underWay] = await Promise.all([
    db.ticket.count({ where: { followed: true, projectId, state: { not: 'cancelled' } } }),
    db.run.count({ where: { liveProjectId: projectId, ticket: { reviewedHead: null } } }),
  ]);
  return pushed + underWay;
}

/** Holds back only new work. A ticket that is up for review may always be mended. */
export const reviewLimitGate =
  (db: Database): Gate =>
  async ({ projectId, settings: { reviewLimit }, hasPushed }, { starting, once }) => {
    if (!reviewLimit || hasPushed) return undefined;
    const topic = reviewLimitTopic(projectId);
    const ahead = starting.filter((other) => other.projectId === projectId && !other.hasPushed).length;
    if (ahead + (await once(topic, () => countAwaitingReview(db, projectId))) < reviewLimit) return undefined;
    const problem = {
      code: 'review-limit',
      message: `The project is at its limit of ${reviewLimit} pull request${reviewLimit === 1 ? '' : 's'} in review or under way.`,
      nextStep: "It starts when one is merged or declined. The project's `reviewLimit` sets the limit.",
    };
    return { topic, problem };
  };
