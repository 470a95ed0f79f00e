import type { Agent, AgentTask } from '@slipway/agents/agent';
import { agentFor } from '@slipway/agents/choose-agent';
import { ALL_APIS } from '@slipway/agents/model-apis';
import { chooseAgent, type AgentWithModel } from '@slipway/contract/agent-choice';
import { sendText, type Handler } from '@slipway/project/door/http';
import type { Door } from '@slipway/sandbox/sandbox';
import { hookHandler } from '../door/hook.ts';
import { AgentTurn, type TurnOptions } from './agent-turn.ts';
import type { WorkingRun } from './run-context.ts';
import { Spending } from './spending.ts';

export type { TurnOptions };

/** A run's agents, and what the door serves the one that is at work. */
export class AgentRunner {
  /** The ticket's, or else the project's. */
  readonly agent: Agent;
  readonly routes: Record<string, Handler>;
  private readonly choice: AgentWithModel;
  private readonly spending: Spending;
  private current: AgentTurn | undefined;

  constructor(
    private readonly run: WorkingRun,
    private readonly door: Door,
  ) {
    const { tree, home, tmp } = run.worktree.active.inside;
    this.choice = chooseAgent(run.assignment.ticket, run.plan.settings);
    this.agent = agentFor(this.choice.agent);
    this.spending = new Spending(run);
    // Setup and checks run the repository's code too, and have no business pushing or spending.
    const forAgent =
      (handlerOf: (turn: AgentTurn) => Handler): Handler =>
      async (request, response) =>
        this.current
          ? handlerOf(this.current)(request, response)
          : sendText(response, 403, 'This is served only while the agent is at work.');
    this.routes = {
      hook: forAgent(() => hookHandler([tree, home, tmp])),
      mcp: forAgent(({ serveTools }) => serveTools),
      ...Object.fromEntries(ALL_APIS.map((api) => [api, forAgent(({ serveModel }) => serveModel)])),
    };
  }

  /** With its owner's login, an agent talks to its vendor itself. */
  get directHosts(): string[] {
    return this.current?.directHosts ?? [];
  }

  /**
   * Runs an agent until it answers. Its processes are gone when this settles. Throws `Asked` if it has a question for a
   * person, and `RateLimited` if the ticket has to wait.
   */
  async turn(prompt: AgentTask['prompt'], options: TurnOptions = {}): Promise<string | null> {
    const { run, door, spending } = this;
    this.current = new AgentTurn(run, door, spending, { ...options, choice: options.choice ?? this.choice });
    try {
      return await this.current.take(prompt);
    } finally {
      this.current = undefined;
      // A tool call may outlast the agent that made it.
      await run.worktree.inTurn(async () => {});
    }
  }
}
