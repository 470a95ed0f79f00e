import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CLAIM, decideTransition, filedState } from './transitions.ts';

const people = ['start', 'cancel', 'retry', 'decline', 'reply', 'approve', 'comment', 'approve-plan'];
const runEnds = [
  'run-pushed',
  'run-unchanged',
  'run-needs-approval',
  'run-failed',
  'run-cancelled',
  'run-needs-person',
  'run-answered',
];
const followUps = ['follow-up', 'rounds-spent', 'follow-up-settled'];
const asks = { 'run-needs-person': 'plan-approval', 'rounds-spent': 'rounds-spent' };
const hosts = ['pull-opened', 'pull-failed', 'merged', 'closed'];

/** What the code around the decision does with an event. Undefined if the event cannot happen now. */
function step(before, event) {
  if (event === 'claim') {
    if (before.state !== CLAIM.from || before.run !== 'none') return undefined;
    return { ...before, state: CLAIM.to, run: 'live', hasStarted: true, hasUndelivered: false };
  }
  const hasWork = before.hasOpenPull || before.hasUnpublished;
  if ((followUps.includes(event) || event === 'run-answered') && !hasWork) return undefined;
  if (followUps.includes(event) && before.opensPulls && !before.hasOpenPull) return undefined;
  if (event === 'follow-up-settled' && before.hasUndelivered) return undefined;
  const facts = { ...before };
  if (runEnds.includes(event)) {
    if (before.run === 'none') return undefined;
    Object.assign(facts, { run: 'none', hasUnpublished: before.hasUnpublished || event === 'run-pushed' });
    if (before.run === 'stopping') return facts;
  }
  if (hosts.includes(event) && !before.hasOpenPull && before.pullStep !== 'open') return undefined;
  if (event === 'pull-opened') Object.assign(facts, { hasOpenPull: true, hasUnpublished: false });
  if (event === 'merged' || event === 'closed') facts.hasOpenPull = false;

  const decision = decideTransition(facts, event);
  if (decision.kind === 'refuse') return before;
  if (event === 'reply' || event === 'comment') facts.hasUndelivered = true;
  if (decision.kind === 'stay') return facts;
  const { state, pullStep, stoppedAtPull, stopRun, nextRun } = decision;
  expect(nextRun !== undefined).toBe(state === 'queued');
  const hasFindings = event === 'run-needs-approval' && !nextRun;
  return {
    ...facts,
    state,
    pullStep,
    stoppedAtPull,
    hasFindings,
    asking: asks[event],
    run: stopRun ? 'stopping' : facts.run,
  };
}

test('in any order of events, a ticket never gets stuck, reopens or leaves a run unattended', () => {
  // Weighted, so that tickets get far before they end.
  const onward = fc.constantFrom(
    'claim',
    'claim',
    'run-pushed',
    'pull-opened',
    'retry',
    'reply',
    ...runEnds,
    ...followUps,
  );
  const anything = fc.constantFrom(...people, ...hosts);
  const events = fc.array(fc.oneof(onward, onward, anything), { maxLength: 40, size: 'max' });
  const seen = new Set();

  fc.assert(
    fc.property(fc.boolean(), fc.boolean(), events, (backlog, opensPulls, events) => {
      let facts = { state: filedState(backlog), run: 'none', pullStep: null, opensPulls };
      for (const event of events) {
        const next = step(facts, event);
        if (!next) continue;
        const { state, run, pullStep } = next;
        if (facts.state === 'merged') expect(state).toBe('merged');
        if (facts.state === 'declined') expect(['declined', 'merged']).toContain(state);
        // Running means that a run or the pull request step will move it on, and never both.
        expect(Number(run === 'live') + Number(pullStep === 'open')).toBe(Number(state === 'running'));
        if (pullStep === 'open') expect(opensPulls && (next.hasUnpublished || next.hasOpenPull)).toBe(true);
        // A message waits unread only while a person is asked something else.
        if (['needs_input', 'in_review', 'failed'].includes(state) && !next.asking)
          expect(next.hasUndelivered).toBeFalsy();
        if (state === 'in_review' && opensPulls) expect(next.hasOpenPull).toBe(true);
        if (state === 'declined' && next.hasOpenPull) expect(pullStep).toBe('close');
        seen.add(state);
        facts = next;
      }
    }),
    { seed: 1, numRuns: 2000 },
  );
  expect(seen.size).toBe(9);
});
