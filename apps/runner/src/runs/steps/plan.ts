import { chooseAgent } from '@slipway/contract/agent-choice';
import { SlipwayError, type Problem } from '@slipway/contract/errors';
import { limits } from '@slipway/contract/limits';
import { unlessAborted } from '@slipway/system/tasks';
import { Interrupted } from '../stop-reasons.ts';
import { planPrompt, readingRules } from '../prompt.ts';
import type { AgentRunner } from '../agent-runner.ts';
import type { WorkingRun } from '../run-context.ts';
import { optionsOf, readOnlyTurn } from './turns.ts';

const awaitsApproval = (key: string): Problem => ({
  code: 'plan-approval',
  message: 'The plan needs approval before it is built.',
  nextStep: `Read it with \`slipway ticket plan ${key}\`. Then approve it, or reply to have it written again.`,
});

const noPlan = (cause: string): SlipwayError =>
  new SlipwayError({
    code: 'no-plan',
    message: `The agent ${cause}.`,
    nextStep: 'Read the transcript, then retry, or reply with what the plan should cover.',
  });

/** Gives the plan to build from, if there is one, or says why the build must wait. */
export async function planStep(run: WorkingRun, agent: AgentRunner): Promise<{ text?: string; asking?: Problem }> {
  const { assignment, worktree, link, lease, signal } = run;
  const { ticket, dossier } = assignment;
  const { settings } = run.plan;
  if (dossier?.plan?.approved) return { text: dossier.plan.text };
  const { answered, conversation } = worktree.record;
  const isBuilding = assignment.publishOnly || ticket.reviewedHead || answered || conversation;
  if (isBuilding || !(ticket.wantsPlan ?? settings.steps.plan)) return {};

  const step = optionsOf(settings.steps.plan);
  const text = await readOnlyTurn(run, agent, {
    phase: 'plan',
    choice: chooseAgent(step, ticket, settings),
    prompt: planPrompt(assignment, step.instructions),
    rules: readingRules(assignment, worktree.active.inside.tree),
  });
  if (!text) throw noPlan('ended without a plan');
  if (text.length > limits.planCharacters) throw noPlan(`wrote a plan of over ${limits.planCharacters} characters`);

  const needsApproval = step.approval ?? true;
  const { mustWait } = await unlessAborted(link.call('reportPlan', { ...lease, text, needsApproval }), signal);
  if (mustWait) {
    run.transcript.notice(
      'info',
      "The plan names paths that another ticket is changing, so it is built after that one's work.",
    );
    throw new Interrupted();
  }
  return needsApproval ? { asking: awaitsApproval(ticket.key) } : { text };
}
