import { expect, test, vi } from 'vitest';
import { Overtaken } from './retries.ts';
import { writeBack } from './write-back.ts';

/** Owes an issue its first comment. `meanwhile` happens while the issue is being read. */
function writeFirstComment(meanwhile) {
  const stored = { issueId: '1', ticketId: null, commentId: null, memory: { hold: 'It needs approval.' } };
  const trackedIssue = {
    findMany: async () => [{ ...stored }],
    count: async ({ where }) => Number(where.commentId === stored.commentId),
    updateMany: async () => {},
  };
  const context = { db: { trackedIssue }, cluster: { leads: true } };
  const tracker = {
    async readIssue() {
      meanwhile({ cluster: context.cluster, stored });
      return { comments: [] };
    },
    addComment: vi.fn(async () => 'own'),
  };
  const row = { kind: 'linear', settings: {}, project: { name: 'shop' } };
  return { added: tracker.addComment, done: writeBack({ context, row, tracker }, undefined) };
}

test('the server that leads adds the first comment', async () => {
  const { added, done } = writeFirstComment(() => {});
  await done;
  expect(added).toHaveBeenCalledOnce();
});

test.each([
  ['has lost the lead', ({ cluster }) => (cluster.leads = false)],
  ['was frozen while another added one', ({ stored }) => (stored.commentId = 'theirs')],
])('a server that %s adds none', async (_, meanwhile) => {
  const { added, done } = writeFirstComment(meanwhile);
  await expect(done).rejects.toThrow(Overtaken);
  expect(added).not.toHaveBeenCalled();
});
