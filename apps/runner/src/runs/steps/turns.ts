import type { AgentWithModel } from '@slipway/contract/agent-choice';
import { agentKindOf } from '@slipway/contract/offer';
import { withReadOnlyView } from '@slipway/worktree/read-only-view';
import type { AgentRunner } from '../agent-runner.ts';
import type { PhaseDetails, WorkingRun } from '../run-context.ts';

/** A step that is merely switched on has no options. */
export const optionsOf = <Options extends object>(step: Options | boolean | undefined): Partial<Options> =>
  typeof step === 'object' ? step : {};

export const detailsOf = ({ agent, model }: AgentWithModel): PhaseDetails => ({ agent: agentKindOf(agent), model });

/** A conversation of its own, in which the agent can change nothing. */
export async function readOnlyTurn(
  run: WorkingRun,
  agent: AgentRunner,
  { phase, choice, prompt, rules }: { phase: 'plan' | 'review'; choice: AgentWithModel; prompt: string; rules: string },
): Promise<string> {
  run.enter(phase, detailsOf(choice));
  // A plan comes before any build, so the settings that it finds are people's.
  const answer = await withReadOnlyView(run.worktree.active, { hideAgentSettings: phase === 'review' }, (readOnly) =>
    agent.turn({ whole: prompt, resumed: prompt }, { choice, rules, readOnly }),
  );
  return run.secrets.mask(answer ?? '').trim();
}
