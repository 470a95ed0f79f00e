import { once } from '@slipway/system/tasks';
import { z } from 'zod';
import type { CodeHost, Feedback, Review, ReviewThread } from './code-host.ts';
import { commentSchema, reviewSchema, toRemark } from './github-shapes.ts';
import type { HostApi } from './host-api.ts';
import { REPOSITORY, type RepositoryName } from './hosted-repository.ts';
import { isOwnRemark, markOwn, planReply } from './replies.ts';

const REVIEWS = `${REPOSITORY}/pulls/{index}/reviews`;
const CONVERSATION = `${REPOSITORY}/issues/{index}/comments`;

const giteaReviewSchema = reviewSchema.extend({
  dismissed: z.boolean(),
  comments_count: z.int(),
  commit_id: z.string(),
});
const lineCommentSchema = commentSchema.extend({
  path: z.string(),
  /** Line numbers, in the new file and in the old. One of them is 0. */
  position: z.int(),
  original_position: z.int(),
  resolver: z.unknown(),
});

const VERDICTS: Record<string, Review['verdict']> = {
  APPROVED: 'approved',
  REQUEST_CHANGES: 'changes-requested',
  COMMENT: 'commented',
};

interface Place {
  review: number;
  commit: string;
  at: { path: string; new_position: number; old_position: number };
}

/** Gitea has no threads in its API, and no replies: a thread is the comments of one review on one line. */
export function giteaFeedback(
  api: HostApi,
  name: RepositoryName,
): Pick<CodeHost, 'readFeedback' | 'ensureReply'> & { readSelf: () => Promise<string> } {
  const readSelf = once(async () => (await api('GET /user', {}, z.object({ login: z.string() }))).login);

  async function read(index: number): Promise<{ feedback: Feedback; places: Map<ReviewThread, Place> }> {
    const listed = await api.all(`GET ${REVIEWS}`, { ...name, index }, giteaReviewSchema);
    const reviews: Review[] = [];
    const places = new Map<ReviewThread, Place>();

    for (const { state, submitted_at, ...review } of listed.toSorted((a, b) => a.id - b.id)) {
      const verdict = VERDICTS[state];
      if (!verdict) continue;
      // Gitea also dismisses a person's earlier review when they write another. Its threads stay open.
      if (!review.dismissed && (verdict !== 'commented' || review.body)) {
        reviews.push({ ...toRemark('review', { ...review, created_at: submitted_at ?? '' }), verdict });
      }
      if (review.comments_count === 0) continue;
      const ofReview = { ...name, index, id: review.id };
      const comments = await api(`GET ${REVIEWS}/{id}/comments`, ofReview, z.array(lineCommentSchema));
      for (const comment of comments.toSorted((a, b) => a.id - b.id)) {
        const { path, position, original_position } = comment;
        const remark = toRemark('line', comment);
        const at = { path, new_position: position, old_position: original_position };
        const onLine = [...places].filter(([, place]) => JSON.stringify(place.at) === JSON.stringify(at));
        // Slipway's answer is a review of its own.
        const isAnswer = onLine.length > 0 && isOwnRemark(remark, await readSelf());
        const [known] = onLine.findLast(([, place]) => isAnswer || place.review === review.id) ?? [];
        const line = position || original_position || null;
        const thread = known ?? { id: remark.id, path, line, isResolved: Boolean(comment.resolver), comments: [] };
        thread.comments.push(remark);
        if (!known) places.set(thread, { review: review.id, commit: review.commit_id, at });
      }
    }
    const conversation = await api.all(`GET ${CONVERSATION}`, { ...name, index }, commentSchema);
    const comments = conversation.map((comment) => toRemark('comment', comment));
    return { feedback: await markOwn({ reviews, threads: [...places.keys()], comments }, readSelf), places };
  }

  return {
    readSelf,
    readFeedback: async (index) => (await read(index)).feedback,
    async ensureReply(index, reply) {
      const { feedback, places } = await read(index);
      const { thread, body } = planReply(feedback, reply) ?? {};
      if (body === undefined) return;
      const place = thread && places.get(thread);
      const [route, fields] = place
        ? [`POST ${REVIEWS}`, { event: 'COMMENT', commit_id: place.commit, comments: [{ ...place.at, body }] }]
        : [`POST ${CONVERSATION}`, { body }];
      await api(route, { ...name, index, ...fields }, z.unknown());
    },
  };
}
