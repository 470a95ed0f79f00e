import { chooseAgent } from '@slipway/contract/agent-choice';
import { verdictOf } from '@slipway/contract/agent-text';
import { agentKindOf } from '@slipway/contract/offer';
import type { Review } from '@slipway/contract/steps';
import type { AgentRunner } from '../agent-runner.ts';
import { readingRules, reviewPrompt } from '../prompt.ts';
import type { HandedOff } from '../publish.ts';
import type { WorkingRun } from '../run-context.ts';
import { optionsOf, readOnlyTurn } from './turns.ts';

/** The reviewer is told nothing of the build's conversation or of the builder's account. */
export async function reviewStep(
  run: WorkingRun,
  agent: AgentRunner,
  { work, plan }: { work: HandedOff; plan: string | undefined },
): Promise<Review> {
  const { assignment, worktree, progress } = run;
  const { settings } = run.plan;
  const step = optionsOf(settings.steps.review);
  const choice = chooseAgent(step, assignment.ticket, settings);
  const text = await readOnlyTurn(run, agent, {
    phase: 'review',
    choice,
    prompt: reviewPrompt(assignment, { ...work, plan, instructions: step.instructions }),
    rules: readingRules(assignment, worktree.active.inside.tree),
  });
  const verdict = verdictOf(text);
  progress.stepFailed = verdict !== 'approved';
  return { verdict, text, agent: agentKindOf(choice.agent), head: work.head };
}
