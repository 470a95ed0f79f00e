import { once } from '@slipway/system/tasks';
import { z } from 'zod';
import type { CodeHost, Feedback, Remark, Review } from './code-host.ts';
import { mergeRequestSchema, REQUEST, withoutQuickActions } from './gitlab-shapes.ts';
import type { HostApi } from './host-api.ts';
import { markOwn, planReply } from './replies.ts';

const noteSchema = z.object({
  id: z.number(),
  body: z.string(),
  author: z.object({ username: z.string() }),
  created_at: z.string(),
  system: z.boolean(),
  internal: z.boolean().nullish(),
  resolved: z.boolean().nullish(),
  position: z
    .object({ new_path: z.string().nullish(), new_line: z.int().nullish(), old_line: z.int().nullish() })
    .nullish(),
});
const discussionSchema = z.object({ id: z.string(), notes: z.array(noteSchema) });

/** A verdict is a note that GitLab writes in the reviewer's name, always in English. */
const VERDICTS: Record<string, Review['verdict']> = {
  'approved this merge request': 'approved',
  'requested changes': 'changes-requested',
};

export function gitlabFeedback(api: HostApi, id: string): Pick<CodeHost, 'readFeedback' | 'ensureReply'> {
  const readSelf = once(async () => (await api('GET /user', {}, z.object({ username: z.string() }))).username);

  async function readFeedback(iid: number): Promise<Feedback> {
    const { web_url: page } = await api(`GET ${REQUEST}`, { id, iid }, mergeRequestSchema);
    const toRemark = (note: z.infer<typeof noteSchema>): Remark => ({
      id: `note-${note.id}`,
      author: note.author.username,
      body: note.system ? '' : note.body,
      url: `${page}#note_${note.id}`,
      createdAt: note.created_at,
      isOwn: false,
    });
    const feedback: Feedback = { reviews: [], threads: [], comments: [] };
    for (const discussion of await api.all(`GET ${REQUEST}/discussions`, { id, iid }, discussionSchema)) {
      for (const note of discussion.notes.filter(({ system }) => system)) {
        const verdict = VERDICTS[note.body];
        if (verdict) feedback.reviews.push({ ...toRemark(note), verdict });
      }
      // An agent might repeat an internal note in public.
      const notes = discussion.notes.filter(({ system, internal }) => !system && !internal);
      const { position, resolved } = notes[0] ?? {};
      const comments = notes.map(toRemark);
      if (!position?.new_path) {
        feedback.comments.push(...comments);
        continue;
      }
      const line = position.new_line ?? position.old_line ?? null;
      feedback.threads.push({
        id: discussion.id,
        path: position.new_path,
        line,
        isResolved: resolved === true,
        comments,
      });
    }
    feedback.comments.sort((a, b) => a.createdAt.localeCompare(b.createdAt));
    return markOwn(feedback, readSelf);
  }

  return {
    readFeedback,
    async ensureReply(iid, reply) {
      const { thread, body } = planReply(await readFeedback(iid), reply) ?? {};
      if (body === undefined) return;
      const route = `POST ${REQUEST}${thread ? '/discussions/{discussion_id}' : ''}/notes`;
      const place = { id, iid, ...(thread && { discussion_id: thread.id }) };
      await api(route, { ...place, body: withoutQuickActions(body) }, z.unknown());
    },
  };
}
