import { writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import type { Agent, AgentTask, ModelAccess } from '@slipway/agents/agent';
import { agentFor } from '@slipway/agents/choose-agent';
import { ANTHROPIC_API } from '@slipway/agents/claude-code/credentials';
import { chooseAgent, type AgentWithModel } from '@slipway/contract/agent-choice';
import { hasCode } from '@slipway/contract/errors';
import type { Door } from '@slipway/sandbox/sandbox';
import { partsOf } from '@slipway/worktree/layout';
import { createGateway, GATEWAY_ROUTE, type Gateway } from '../door/gateway.ts';
import { hookHandler } from '../door/hook.ts';
import { sendText, type Handler } from '../door/http.ts';
import { hostAndPortOf } from '../door/network-rules.ts';
import { variablesFor } from '../projects/environment.ts';
import { PERSONAL_FOLDER } from '../projects/projects.ts';
import { rulesFor } from './prompt.ts';
import type { WorkingRun } from './run-context.ts';
import { saveSpending, spentEarlier } from './spending.ts';
import { afterMinutes, agentHung } from './time-limits.ts';
import { toolsFor } from './tools.ts';

export interface TurnOptions {
  /** By default the ticket's, or else the project's. */
  choice?: AgentWithModel;
  /** `ticket` goes on with the ticket's conversation. `fresh` starts one that is forgotten afterwards. */
  conversation?: 'ticket' | 'fresh';
  /** The agent sees the worktree, but can change nothing in it. */
  readOnly?: boolean;
  /** In place of the rules for building. */
  rules?: string;
}

/** A run's agent, and what the door serves it while it is at work. */
export class AgentRunner {
  readonly agent: Agent;
  readonly routes: Record<string, Handler>;
  private readonly gateway: Gateway | undefined;
  private idleTimer: NodeJS.Timeout | undefined;

  constructor(
    private readonly run: WorkingRun,
    private readonly door: Door,
  ) {
    const { assignment, plan, credential, worktree } = run;
    const { tree, home, tmp } = worktree.active.inside;
    run.progress.costUsd = spentEarlier(worktree.active.folder, assignment.firstRunId);
    this.agent = agentFor(assignment.ticket.agent ?? plan.settings.agent);
    this.gateway =
      credential.kind === 'key'
        ? createGateway({
            ...credential,
            budgetUsd: plan.settings.limits.usd,
            spentUsd: run.progress.costUsd,
            onSpent: (usd) => this.setCost(usd),
            mask: (text) => run.secrets.mask(text),
            onActivity: this.stir,
            onBudgetExhausted: (error) => run.stop(error),
          })
        : undefined;
    const routes: Record<string, Handler> = {
      hook: hookHandler([tree, home, tmp]),
      mcp: async (request, response) =>
        (await import('../door/tool-server.ts')).serveTools(toolsFor(run), request, response),
      ...(this.gateway && { [GATEWAY_ROUTE]: this.gateway.handle }),
    };
    // Setup and checks run the repository's code too, and have no business pushing or spending.
    const forAgent =
      (handle: Handler): Handler =>
      async (request, response) =>
        this.idleTimer
          ? handle(request, response)
          : sendText(response, 403, 'This is served only while the agent is at work.');
    this.routes = Object.fromEntries(Object.entries(routes).map(([name, handle]) => [name, forAgent(handle)]));
  }

  /** With its owner's login, the agent talks to its vendor itself. */
  get directHosts(): string[] {
    const { credential } = this.run;
    return credential.kind === 'login' && this.agent.converses
      ? [hostAndPortOf(credential.baseUrl ?? ANTHROPIC_API)]
      : [];
  }

  /** Runs the agent until it answers. Its processes are gone when this settles. */
  async turn(prompt: AgentTask['prompt'], options: TurnOptions = {}): Promise<string | null> {
    const { plan, progress, worktree } = this.run;
    const { idleMinutes } = plan.settings.limits;
    const task = await this.taskFor(prompt, options);
    this.idleTimer = afterMinutes(idleMinutes, () => this.run.stop(this.gateway?.failure ?? agentHung(idleMinutes)));
    try {
      progress.session = (options.choice ? agentFor(options.choice.agent) : this.agent).start(task);
      return await progress.session.answer;
    } catch (error) {
      // A command says only that it failed. The gateway may know why.
      throw (hasCode(error, 'agent-failed') && this.gateway?.failure) || error;
    } finally {
      clearTimeout(this.idleTimer);
      this.idleTimer = undefined;
      progress.session = undefined;
      // A tool call may outlast the agent that made it.
      await worktree.inTurn(async () => {});
    }
  }

  private readonly stir = (): void => void this.idleTimer?.refresh();

  private setCost(usd: number): void {
    const { progress, worktree, assignment } = this.run;
    progress.costUsd = usd;
    try {
      saveSpending(worktree.active.folder, { runId: assignment.firstRunId, usd });
    } catch (error) {
      this.run.stop(error as Error);
    }
  }

  private access(): ModelAccess {
    const { credential } = this.run;
    if (credential.kind === 'key') return { kind: 'gateway', url: `${this.door.url}/${GATEWAY_ROUTE}` };
    return credential.kind === 'login'
      ? { kind: 'login', token: credential.secret, baseUrl: credential.baseUrl }
      : credential;
  }

  private async taskFor(prompt: AgentTask['prompt'], options: TurnOptions): Promise<AgentTask> {
    const { assignment, plan, machine, worktree, transcript, progress, signal } = this.run;
    const { active } = worktree;
    const { settings } = plan;
    const [env, ...instructions] = await Promise.all([
      variablesFor('run', active, plan),
      ...machine.owner.instructions.map((file) => readFile(file, 'utf8')),
    ]);
    const isFresh = options.conversation === 'fresh';
    let before = isFresh ? null : worktree.record.conversation;
    return {
      prompt,
      rules:
        options.rules ??
        rulesFor({ assignment, branch: worktree.record.branch, settings, paths: active.inside, instructions }),
      conversation: before,
      model: (options.choice ?? chooseAgent(assignment.ticket, settings)).model,
      budgetUsd: Math.max(0.01, settings.limits.usd - progress.costUsd),
      access: this.access(),
      toolsUrl: `${this.door.url}/mcp`,
      hookUrl: `${this.door.url}/hook`,
      personalFolder: machine.owner.skills.length > 0 ? PERSONAL_FOLDER : undefined,
      spawn: (kind, argv, own) =>
        active.spawn(kind, argv, { ...env, ...own }, options.readOnly ? active.readOnlyMounts : []),
      give(name, content) {
        writeFileSync(path.join(partsOf(active.folder).given, name), content);
        return path.join(active.inside.given, name);
      },
      emit: (event) => {
        // Trying a silent model again is no progress.
        if (event.type !== 'notice') this.stir();
        transcript.emit(event);
      },
      follow: (stream) => transcript.follow(stream, 'agent', this.stir),
      onConversation: (conversation) => {
        // The agent's own figure is a running total across resumes.
        const addedUsd = conversation.costUsd - (before?.id === conversation.id ? before.costUsd : 0);
        if (!this.gateway && addedUsd > 0) this.setCost(progress.costUsd + addedUsd);
        before = conversation;
        if (!isFresh) worktree.update({ conversation }).catch((error: Error) => this.run.stop(error));
      },
      signal,
    };
  }
}
