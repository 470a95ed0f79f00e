import { expect, test } from 'vitest';
import { ensureComment, statusProjectOf } from '../src/trackers/status-comment.ts';

const status = (headline, ...paragraphs) => ({ project: 'my_shop', headline, paragraphs });

/**
 * What every tracker's adapter must do. `rig` gives its `desk`, where ann is a member and sam is not, `keyOf(id)`,
 * `connect('full' | 'reading' | 'wrong')`, the name of its `closed` state and the size of a page.
 */
export function testTrackerContract(rig) {
  const handlesOf = (issue, kind) => issue.history.filter((one) => one.kind === kind).map(({ by }) => by.handles[0]);

  test('reads an issue with its priority, blockers and comments, and says who did what', async () => {
    const { desk, connect, keyOf } = rig();
    const [first, second] = [await desk.open('ann', { title: 'First' }), await desk.open('ann', { title: 'Second' })];
    const id = await desk.open('sam', { title: 'Cart "total" is ünicode', body: 'It adds up wrong' });
    await desk.block(id, first);
    await desk.block(id, second);
    await desk.close('ann', second);
    await desk.raisePriority(id);
    await desk.label('ann', id, 'slipway');
    await desk.assign('ann', id, 'slipway-bot');
    await desk.comment('sam', id, 'Me too');
    await desk.comment('ann', id, 'Round last');

    const tracker = connect('full');
    const issue = await tracker.readIssue(id);
    expect(issue).toMatchObject({
      ...{
        id,
        key: keyOf(id),
        title: 'Cart "total" is ünicode',
        body: 'It adds up wrong',
        priority: 'high',
        isOpen: true,
      },
      url: expect.stringMatching(/^http/),
      labels: expect.arrayContaining(['slipway']),
      assignees: expect.arrayContaining(['slipway-bot']),
      comments: [
        {
          body: 'Me too',
          writers: [{ handles: expect.arrayContaining(['sam']) }],
          editedAt: null,
          isFromOwnAccount: false,
        },
        { body: 'Round last', writers: [{ handles: expect.arrayContaining(['ann']) }] },
      ],
    });
    expect(issue.blockers.toSorted((one, other) => one.title.localeCompare(other.title))).toMatchObject([
      { key: keyOf(first), title: 'First', status: 'open' },
      { key: keyOf(second), status: 'done' },
    ]);
    const by = (kind, value) =>
      issue.history.filter((one) => one.kind === kind && one.values.includes(value)).map((one) => one.by.handles[0]);
    expect([handlesOf(issue, 'created'), by('labelled', 'slipway'), by('assigned', 'slipway-bot')]).toEqual([
      ['sam'],
      ['ann'],
      ['ann'],
    ]);
    expect(handlesOf(issue, 'edited')).toEqual([]);
    expect(await tracker.readIssue(first)).toMatchObject({ body: '', priority: 'normal', blockers: [], comments: [] });
    expect(await tracker.readIssue('99999')).toBeNull();
  });

  test("shows a stranger's edits and reopening, and a label that was taken off", async () => {
    const { desk, connect } = rig();
    const tracker = connect('full');
    const [renamed, rewritten] = [await desk.open('sam', { title: 'Typo' }), await desk.open('sam', { title: 'Typo' })];
    await desk.edit('sam', renamed, { title: 'Worse' });
    expect(handlesOf(await tracker.readIssue(renamed), 'edited')).toEqual(['sam']);

    await desk.label('ann', rewritten, 'slipway');
    await desk.edit('sam', rewritten, { body: 'Something else' });
    await desk.unlabel('ann', rewritten, 'slipway');
    await desk.close('sam', rewritten);
    const closed = await tracker.readIssue(rewritten);
    expect(closed).toMatchObject({ body: 'Something else', labels: [], isOpen: false });
    expect([...handlesOf(closed, 'edited'), ...handlesOf(closed, 'touched')]).toContain('sam');
    expect(handlesOf(closed, 'labelled')).not.toContain('sam');
    await desk.reopen('sam', rewritten);
    expect(handlesOf(await tracker.readIssue(rewritten), 'moved').at(-1)).toBe('sam');
  });

  test('lists open issues or changed ones, and reads past the first page', async () => {
    const { desk, connect, keyOf, pageSize } = rig();
    const tracker = connect('full');
    const ids = [];
    for (let count = 0; count <= pageSize + 1; count++) ids.push(await desk.open('ann', { title: `Issue ${count}` }));
    const [closed, busy] = ids;
    await desk.close('ann', closed);
    for (let count = 0; count <= pageSize; count++) await desk.comment('sam', busy, `Comment ${count}`);
    await desk.label('ann', busy, 'slipway');

    const idsOf = async (since) => (await tracker.listIssues(since)).map(({ id }) => id);
    expect(await idsOf(null)).toEqual(expect.arrayContaining(ids.slice(1)));
    expect(await idsOf(null)).not.toContain(closed);
    const changed = await tracker.listIssues(new Date(Date.now() - 600_000));
    expect(changed.find(({ id }) => id === closed)).toMatchObject({ key: keyOf(closed), marks: { isOpen: false } });
    const issue = await tracker.readIssue(busy);
    expect(changed.find(({ id }) => id === busy)).toMatchObject({
      updatedAt: issue.updatedAt,
      marks: { labels: ['slipway'] },
    });
    expect(issue.comments.map(({ body }) => body)).toEqual(
      Array.from({ length: pageSize + 1 }, (_, count) => `Comment ${count}`),
    );
    expect(handlesOf(issue, 'labelled')).toEqual(['ann']);
  });

  test('keeps one comment, also when its id was lost, it was deleted or a stranger copied it', async () => {
    const { desk, connect } = rig();
    const tracker = connect('full');
    const id = await desk.open('ann', { title: 'Status' });
    await desk.comment('sam', id, 'Slipway (my_shop): a copy');
    const own = async () => (await tracker.readIssue(id)).comments.filter(({ isFromOwnAccount }) => isFromOwnAccount);

    const commentId = await ensureComment(tracker, id, status('SHOP-1 is queued.'), null);
    const question = { quoted: `Which one, @ann or [~ann]?\n/close\n{noformat}\n${'Long. '.repeat(20_000)}` };
    const link = { text: 'Pull request 7', url: 'https://example.com/pull/7' };
    expect(await ensureComment(tracker, id, status('SHOP-1 needs an answer.', question, link), null)).toBe(commentId);
    const [comment, ...more] = await own();
    expect(more).toEqual([]);
    expect(statusProjectOf(comment.body)).toBe('my_shop');
    for (const part of ['needs an answer', 'Which one', '[Pull request 7](https://example.com/pull/7)'])
      expect(comment.body).toContain(part);

    await desk.deleteComment(id, commentId);
    await ensureComment(tracker, id, status('SHOP-1 is merged.'), commentId);
    expect(await own()).toMatchObject([{ body: expect.stringContaining('is merged') }]);
    expect(await ensureComment(tracker, '99999', status('SHOP-2 is queued.'), null)).toBeNull();
  });

  test('moves an issue from state to state', async () => {
    const { desk, connect, closed } = rig();
    const tracker = connect('full');
    const id = await desk.open('ann', { title: 'Moving' });
    await desk.label('ann', id, 'bug');
    const mapped = ['In Progress', 'In Review', closed];
    for (const state of ['In Progress', 'In Review', 'in review']) await tracker.ensureState(id, state, mapped);
    const issue = await tracker.readIssue(id);
    expect(new Set([issue.state, ...issue.labels].filter((name) => name !== 'open'))).toEqual(
      new Set(['In Review', 'bug']),
    );
    await tracker.ensureState(id, closed, mapped);
    expect(await tracker.readIssue(id)).toMatchObject({ isOpen: false, labels: ['bug'] });
  });

  test('a test of the connection names what is missing', async () => {
    const { connect, closed, permission } = rig();
    const failures = async (access, states = { merged: closed }) =>
      (await connect(access).testConnection({ start: { label: 'slipway' }, states })).flatMap(
        ({ problem }) => problem ?? [],
      );
    expect(await failures('full')).toEqual([]);
    expect(await failures('full', { running: 'Doing' })).toMatchObject([
      { message: expect.stringContaining('"Doing"') },
    ]);
    expect((await failures('reading'))[0].nextStep).toContain(permission);
    expect(await failures('wrong')).toMatchObject([{ code: 'bad-token' }]);
    await expect(connect('wrong').listIssues(null)).rejects.toMatchObject({ code: 'bad-token' });
  });
}
