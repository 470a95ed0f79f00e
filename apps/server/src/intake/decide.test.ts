import { event, personNamed } from '@slipway/connectors/trackers/shapes';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decideIntake, NO_MEMORY } from './decide.ts';

const [ann, sam] = [personNamed('ann'), personNamed('sam')];
const SECOND = 1000;
const labelled = (by, second) => event('labelled', by, second * SECOND, 'Slipway');
const act = (kind, by, second, ...values) => event(kind, by, second * SECOND, ...values);
const approves = (by, second) => ({ id: `${second}`, writers: [by], body: '/slipway approve', at: second * SECOND });

const factsOf = (issue, more) => ({
  issue: issue && {
    labels: ['slipway'],
    assignees: [],
    state: 'Todo',
    isOpen: true,
    comments: [],
    history: [],
    ...issue,
  },
  ...{ textHash: 'first', rule: { label: 'slipway' }, trusts: (person) => person === ann },
  ...{ memory: NO_MEMORY, ticket: null, writtenState: null, backlogBefore: 0 },
  ...more,
});
const held = (state, heldBy = { label: 'slipway' }) => ({
  memory: { ...NO_MEMORY, heldBy, approvedAt: 10 * SECOND, textHash: 'first' },
  ticket: { state, updatedAt: 20 * SECOND },
});
const [starts, stays, refused] = [
  { files: true, starts: 'start' },
  { kind: 'follow', files: false, starts: null },
  { kind: 'refuse' },
];
const approved = [labelled(ann, 10)];
const reopened = { state: 'QA', history: [...approved, act('moved', ann, 30, 'QA')] };
const closedByMerge = { ...held('merged'), memory: { ...held('merged', null).memory, wasClosed: true } };

test.each([
  ["a member's label", { history: [act('edited', sam, 9), ...approved] }, {}, starts],
  ["a label that a stranger's template put on", { history: [labelled(sam, 10)] }, {}, refused],
  ['a label of which there is no record', {}, {}, refused],
  [
    'a label that a stranger put back',
    { history: [...approved, labelled(sam, 12)], comments: [approves(ann, 11)] },
    {},
    refused,
  ],
  [
    "a member's approval of a stranger's label",
    { history: [labelled(sam, 10)], comments: [approves(ann, 11)] },
    {},
    starts,
  ],
  [
    "a member's assignment",
    { labels: [], assignees: ['bot'], history: [act('assigned', ann, 10, 'bot')] },
    { rule: { assignee: '@Bot' } },
    starts,
  ],
  ["a stranger's edit in the label's second", { history: [...approved, act('edited', sam, 10)] }, {}, refused],
  ["a stranger's issue that changed unrecorded", { history: [...approved, act('touched', sam, 12)] }, {}, refused],
  ['the change that the label itself was', { history: [...approved, act('touched', sam, 11)] }, {}, starts],
  [
    'the same, with a text that is known to differ',
    { history: [...approved, act('touched', sam, 11)] },
    { ...held('running'), textHash: 'second' },
    { takesText: false },
  ],
  [
    'a new text that nobody answers for',
    { history: approved },
    { ...held('running'), textHash: 'second' },
    { takesText: false },
  ],
  ['a confidential issue', { history: approved, isConfidential: true }, {}, refused],
  ['a deleted issue', null, held('running'), { kind: 'cancel' }],
  [
    'a label from before the rule',
    { history: approved },
    { backlogBefore: 11 * SECOND },
    { files: true, starts: null },
  ],
  ['a failed ticket, whose label is still on', { history: approved }, held('failed'), stays],
  ['a failed ticket, labelled again', { history: [labelled(ann, 30)] }, held('failed'), { starts: 'retry' }],
  ['a deleted ticket', { history: approved }, { ...held('failed'), ticket: null }, stays],
  ['a merged ticket, whose label is still on', { history: approved }, held('merged'), stays],
  ['a merged ticket, labelled again', { history: [labelled(ann, 30)] }, held('merged'), starts],
  ['a new rule', { history: approved }, { ...held('running'), rule: { label: 'other' } }, stays],
  [
    'leaving the state that started it',
    { labels: [] },
    { ...held('running', { state: 'Ready' }), rule: { state: 'Ready' } },
    stays,
  ],
  [
    "Slipway's own move to a closed state",
    { history: approved, isOpen: false, state: 'Done' },
    { ...held('in_review'), writtenState: 'done' },
    stays,
  ],
  ['a member reopening a merged issue', reopened, closedByMerge, starts],
  [
    "Slipway's own move out of the state that the merge gave",
    reopened,
    { ...closedByMerge, writtenState: 'QA' },
    stays,
  ],
])('%s', (_, issue, more, expected) => expect(decideIntake(factsOf(issue, more))).toMatchObject(expected));

test("whatever happens and whenever it is seen, no stranger's text or act gets through, and nothing is done twice", () => {
  const step = fc.record({
    kind: fc.constantFrom('label', 'unlabel', 'edit', 'approve', 'close', 'reopen', 'fail'),
    by: fc.constantFrom(ann, sam),
    isSeen: fc.boolean(),
  });
  let started = 0;
  fc.assert(
    fc.property(fc.array(step, { maxLength: 14, size: 'max' }), (steps) => {
      const issue = { labels: [], isOpen: true, history: [], comments: [] };
      let [memory, ticket, textHash, isTextApproved, isVouchedFor] = [NO_MEMORY, null, 'text 0', false, false];
      for (const [index, { kind, by, isSeen }] of steps.entries()) {
        const second = index + 1;
        const isLabelling = kind === 'label' && issue.labels.length === 0;
        if (isLabelling) issue.history.push(labelled(by, second));
        if (kind === 'label' || kind === 'unlabel') issue.labels = kind === 'label' ? ['slipway'] : [];
        if (kind === 'edit') issue.history.push(act('edited', by, second));
        if (kind === 'edit') textHash = `text ${second}`;
        if (kind === 'approve') issue.comments.push(approves(by, second));
        if (kind === 'reopen' && !issue.isOpen) issue.history.push(act('moved', by, second, 'open'));
        if (kind === 'close' || kind === 'reopen') issue.isOpen = kind === 'reopen';
        if (kind === 'fail' && ticket) ticket = { ...ticket, state: 'failed' };
        if (isLabelling) isVouchedFor = false;
        if (by === ann && (isLabelling || kind === 'approve')) isTextApproved = isVouchedFor = true;
        if (by === sam && kind === 'edit') isTextApproved = false;
        if (!isSeen) continue;

        const intake = decideIntake(factsOf(issue, { memory, ticket, textHash }));
        if (intake.takesText || intake.files) expect(isTextApproved).toBe(true);
        if (intake.starts) expect([isVouchedFor, issue.isOpen, issue.labels]).toEqual([true, true, ['slipway']]);
        if (intake.starts) started++;
        if (intake.starts || intake.kind === 'cancel')
          ticket = { state: intake.starts ? 'queued' : 'cancelled', updatedAt: 0 };
        memory = intake.memory;
        const again = decideIntake(
          factsOf(issue, { memory, ticket: ticket && { ...ticket, state: 'failed' }, textHash }),
        );
        expect([again.starts, again.files, again.takesText, again.kind === 'cancel'].filter(Boolean)).toEqual([]);
      }
    }),
    { seed: 7, numRuns: 1500 },
  );
  expect(started).toBeGreaterThan(100);
});
