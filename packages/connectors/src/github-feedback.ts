import { once } from '@slipway/system/tasks';
import { z } from 'zod';
import type { CodeHost, Feedback, Review, ReviewThread } from './code-host.ts';
import { commentSchema, reviewSchema, toRemark } from './github-shapes.ts';
import type { HostApi } from './host-api.ts';
import { REPOSITORY, type RepositoryName } from './hosted-repository.ts';
import { allPages, connectionOf, PAGE_INFO, type Cursor } from './paging.ts';
import { markOwn, planReply } from './replies.ts';

const PULL = `${REPOSITORY}/pulls/{pull_number}`;
const CONVERSATION = `${REPOSITORY}/issues/{issue_number}/comments`;

const lineCommentSchema = commentSchema.extend({
  pull_request_review_id: z.number().nullable(),
  in_reply_to_id: z.number().nullish(),
  path: z.string(),
  line: z.int().nullish(),
  original_line: z.int().nullish(),
  subject_type: z.string().optional(),
});

/** REST does not tell which threads are resolved. */
const THREADS = `query Threads($owner: String!, $repo: String!, $number: Int!, $after: String) {
  repository(owner: $owner, name: $repo) { pullRequest(number: $number) {
    reviewThreads(first: 100, after: $after) {
      ${PAGE_INFO}
      nodes { isResolved comments(first: 1) { nodes { fullDatabaseId } } }
    }
  } }
}`;
const threadSchema = z.object({
  isResolved: z.boolean(),
  comments: z.object({ nodes: z.array(z.object({ fullDatabaseId: z.coerce.string() })) }),
});
const threadsSchema = z.object({
  repository: z.object({ pullRequest: z.object({ reviewThreads: connectionOf(threadSchema) }) }),
});
const viewerSchema = z.object({ viewer: z.object({ login: z.string() }) });

const VERDICTS: Record<string, Review['verdict']> = {
  APPROVED: 'approved',
  CHANGES_REQUESTED: 'changes-requested',
  COMMENTED: 'commented',
};

export function githubFeedback(api: HostApi, name: RepositoryName): Pick<CodeHost, 'readFeedback' | 'ensureReply'> {
  // Unlike GET /user, this also answers an App.
  const readSelf = once(
    async () => (await api.graphql('query Viewer { viewer { login } }', {}, viewerSchema)).viewer.login,
  );

  async function readResolved(number: number): Promise<Set<string | undefined>> {
    const threads = await allPages(`${name.owner}/${name.repo}`, null, async (after: Cursor) => {
      const { repository } = await api.graphql(THREADS, { ...name, number, after }, threadsSchema);
      return repository.pullRequest.reviewThreads;
    });
    return new Set(
      threads.filter(({ isResolved }) => isResolved).map(({ comments }) => comments.nodes[0]?.fullDatabaseId),
    );
  }

  async function readRemarks(number: number): Promise<Feedback> {
    const pull = { ...name, pull_number: number };
    const reviews = await api.all(`GET ${PULL}/reviews`, pull, reviewSchema);
    const onLines = reviews.length > 0 ? await api.all(`GET ${PULL}/comments`, pull, lineCommentSchema) : [];
    const comments = await api.all(`GET ${CONVERSATION}`, { ...name, issue_number: number }, commentSchema);

    // A person who shares Slipway's account has their unsubmitted review shown to it.
    const submitted = new Set(reviews.filter(({ state }) => state !== 'PENDING').map(({ id }) => id));
    const threads = new Map<string, ReviewThread>();
    for (const comment of onLines.toSorted((a, b) => a.id - b.id)) {
      const review = comment.pull_request_review_id;
      if (review !== null && !submitted.has(review)) continue;
      const id = String(comment.in_reply_to_id ?? comment.id);
      const line = comment.subject_type === 'file' ? null : (comment.line ?? comment.original_line ?? null);
      const thread = threads.get(id) ?? { id, path: comment.path, line, isResolved: false, comments: [] };
      thread.comments.push(toRemark('line', comment));
      threads.set(id, thread);
    }
    const feedback = {
      reviews: reviews.flatMap(({ state, submitted_at, ...review }) => {
        const verdict = VERDICTS[state];
        // Such a review only carries comments on lines.
        if (!verdict || (verdict === 'commented' && !review.body)) return [];
        return [{ ...toRemark('review', { ...review, created_at: submitted_at ?? '' }), verdict }];
      }),
      threads: [...threads.values()],
      comments: comments.map((comment) => toRemark('comment', comment)),
    };
    return markOwn(feedback, readSelf);
  }

  return {
    async readFeedback(number) {
      const feedback = await readRemarks(number);
      const resolved = feedback.threads.length > 0 ? await readResolved(number) : new Set();
      for (const thread of feedback.threads) thread.isResolved = resolved.has(thread.id);
      return feedback;
    },
    async ensureReply(number, reply) {
      const { thread, body } = planReply(await readRemarks(number), reply) ?? {};
      if (body === undefined) return;
      const [route, place] = thread
        ? [`POST ${PULL}/comments/{comment_id}/replies`, { pull_number: number, comment_id: Number(thread.id) }]
        : [`POST ${CONVERSATION}`, { issue_number: number }];
      await api(route, { ...name, ...place, body }, z.unknown());
    },
  };
}
