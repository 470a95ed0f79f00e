import { chooseAgent } from '@slipway/contract/agent-choice';
import { verdictOf } from '@slipway/contract/agent-text';
import { decode } from '@slipway/contract/decode';
import { agentKindOf } from '@slipway/contract/offer';
import type { Review } from '@slipway/contract/steps';
import type { AgentRunner } from '../agent-runner.ts';
import { paragraphs, readingRules, reviewPrompt, targetInstructions } from '../prompt.ts';
import type { HandedOff } from '../publish.ts';
import type { WorkingRun } from '../run-context.ts';
import { optionsOf, readOnlyTurn } from './turns.ts';

const INSTRUCTION_FILES = ['AGENTS.md', 'CLAUDE.md', '.claude/CLAUDE.md', 'GEMINI.md'];
const INSTRUCTION_BYTES = 64 * 1024;

async function readInstructions({ project, plan }: WorkingRun): Promise<string> {
  const read = (name: string) => project.clone.objects.read(`${plan.projectTarget}:${name}`, INSTRUCTION_BYTES);
  const files = await Promise.all(INSTRUCTION_FILES.map(read));
  const texts = files.flatMap((file) => (file?.type === 'blob' ? decode(file.content).trim() : []));
  return targetInstructions(plan.projectTarget, [...new Set(texts)]);
}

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
    rules: paragraphs(readingRules(assignment, worktree.active.inside.tree), await readInstructions(run)),
  });
  const verdict = verdictOf(text);
  progress.stepFailed = verdict !== 'approved';
  return { verdict, text, agent: agentKindOf(choice.agent), head: work.head };
}
