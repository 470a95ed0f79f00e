import { branchName } from '@slipway/contract/branch-name';
import type { Phase, RunEvent } from '@slipway/contract/events';
import type { SimulatedRun } from '../simulated/runner.ts';
import { ANSWER, checks, conversation, PLAN, QUESTION, sampleDiff } from './sample-work.ts';

/** What a simulated run does. `push` makes the branch on the project's remote, and resolves to its head. */
export type Story = (
  run: SimulatedRun,
  tools: { number: number; push: (branch: string) => Promise<string> },
) => Promise<void>;

const EVENT_MS = 14_000;

const phase = (name: Phase): RunEvent => ({ type: 'phase', phase: name });
const branchOf = ({ assignment }: SimulatedRun): string => branchName('slipway/{key}-{slug}', assignment.ticket);

async function work(run: SimulatedRun, number: number, events: RunEvent[], first: Phase = 'agent'): Promise<void> {
  const isCold = number % 7 === 6;
  const steps = [
    { name: 'fetch', ms: 180 + (number % 5) * 40 },
    { name: 'worktree', ms: isCold ? 2400 : 35 },
    { name: 'sandbox', ms: 22 },
  ];
  await run.call('updateRun', {
    ...run.lease,
    branch: branchOf(run),
    agent: number % 3 === 2 ? 'codex' : 'claude-code',
    start: { worktree: isCold ? 'new' : 'spare', layer: 'hit', method: isCold ? 'copy' : 'overlay', steps },
  });
  const began = Date.now() - events.length * EVENT_MS;
  const timed = [
    { at: began - 400, event: phase('fetch') },
    { at: began - 60, event: phase('worktree') },
    ...[phase(first), ...events].map((event, index) => ({ at: began + index * EVENT_MS, event })),
  ];
  await run.call('appendEvents', { ...run.lease, from: 0, events: timed });
}

const ending = (number: number, passed = true) => ({
  costUsd: 0.18 + ((number * 37) % 300) / 100,
  tokens: { input: 41_300 + number * 910, cached: 612_000 + number * 15_400, output: 8200 + number * 130 },
  answer: ANSWER,
  checks: checks(passed),
});
const said = (text: string): RunEvent => ({ type: 'message', role: 'agent', text });

const review: Story = async (run, { number, push }) => {
  await work(run, number, [...conversation, said(ANSWER), phase('checks'), phase('review'), phase('push')]);
  const head = await push(branchOf(run));
  const { files } = sampleDiff;
  const verdict = {
    verdict: 'approved',
    text: 'The rounding matches the invoice, and both edge cases are tested.',
    agent: 'codex',
    head,
  } as const;
  const evidence = {
    head,
    walkthrough: ANSWER,
    updates: [],
    checks: checks(true),
    review: verdict,
    screenshots: [],
    folder: null,
  };
  await run.finish({ kind: 'pushed', ...ending(number), evidence, head, commits: ['Round tax for each line'], files });
};

const failed: Story = async (run, { number }) => {
  await work(run, number, [...conversation, phase('checks')]);
  const error = {
    code: 'checks-failed',
    message: '`npm test` still fails after 2 rounds of fixes, so nothing was pushed.',
    nextStep: 'Read its output, then reply with a hint, or retry.',
  };
  await run.finish({ kind: 'failed', ...ending(number, false), error, findings: [] });
};

export const stories = {
  review,
  merged: review,
  failed,
  /** Is declined, and leaves a worktree that holds work. */
  held: failed,
  working: (run, { number }) => work(run, number, conversation.slice(0, [2, 4, 7, 9][number % 4])),
  async question(run, { number }) {
    await work(run, number, [...conversation.slice(0, 5), said(QUESTION)]);
    await run.finish({ kind: 'asked', ...ending(number), checks: [], answer: QUESTION });
  },
  async plan(run, { number }) {
    await work(run, number, [...conversation.slice(0, 5), said(PLAN)], 'plan');
    await run.call('reportPlan', { ...run.lease, text: PLAN, needsApproval: true });
    const asking = {
      code: 'plan-approval',
      message: 'The plan needs approval before it is built.',
      nextStep: 'Approve it.',
    };
    await run.finish({ kind: 'needs-person', ...ending(number), checks: [], asking });
  },
  async approval(run, { number }) {
    await work(run, number, conversation);
    const path = '.github/workflows/release.yml';
    const findings = [
      { kind: 'protected-path', fingerprint: 'release', path, detail: `${path} is protected.` } as const,
    ];
    await run.finish({ kind: 'needs-approval', ...ending(number), findings });
  },
} satisfies Record<string, Story>;
