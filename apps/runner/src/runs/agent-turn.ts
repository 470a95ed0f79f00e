import { writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import type { Agent, AgentTask, Conversation, ModelAccess } from '@slipway/agents/agent';
import { agentFor } from '@slipway/agents/choose-agent';
import { gatewayUrlsAt } from '@slipway/agents/model-apis';
import { whyNotReady } from '@slipway/agents/readiness';
import type { AgentWithModel } from '@slipway/contract/agent-choice';
import { hasCode, SlipwayError } from '@slipway/contract/errors';
import type { RunEvent } from '@slipway/contract/events';
import { agentKindOf } from '@slipway/contract/offer';
import { NO_TOKENS } from '@slipway/contract/usage';
import type { Handler } from '@slipway/project/door/http';
import { hostAndPortOf } from '@slipway/project/door/network-rules';
import { variablesFor } from '@slipway/project/environment';
import { Gateway } from '@slipway/project/gateway/gateway';
import { PERSONAL_FOLDER } from '@slipway/project/surroundings';
import { afterMinutes, agentHung } from '@slipway/project/time-limits';
import type { Door } from '@slipway/sandbox/sandbox';
import { partsOf } from '@slipway/worktree/layout';
import type { Spawn } from '@slipway/worktree/read-only-view';
import { rulesFor } from './prompt.ts';
import { Questions } from './questions.ts';
import type { WorkingRun } from './run-context.ts';
import type { Spending } from './spending.ts';
import { toolsFor } from './tools.ts';

export interface TurnOptions {
  /** By default the ticket's, or else the project's. */
  choice?: AgentWithModel;
  /** Starts the agent in a read-only view, and in a conversation that is forgotten afterwards. */
  readOnly?: Spawn;
  /** In place of the rules for building. */
  rules?: string;
}

/** One agent at work, from its prompt to its answer. */
export class AgentTurn {
  private readonly gateway: Gateway;
  private readonly agent: Agent;
  private readonly kind: string;
  private readonly access: ModelAccess;
  private readonly isKept: boolean;
  /** Ends the turn alone. The run then ends for the same reason, but with time for a last checkpoint. */
  private readonly ending = new AbortController();
  private readonly signal: AbortSignal;
  private readonly questions = new Questions((asked) => this.ending.abort(asked));
  private readonly pricing: Promise<unknown>[] = [];
  private conversation: Conversation | null;
  private idleTimer: NodeJS.Timeout | undefined;

  constructor(
    private readonly run: WorkingRun,
    private readonly door: Door,
    private readonly spending: Spending,
    private readonly options: TurnOptions & { choice: AgentWithModel },
  ) {
    const { agent } = options.choice;
    const { keys, logins } = run.credentials;
    this.signal = AbortSignal.any([run.signal, this.ending.signal]);
    this.agent = agentFor(agent);
    this.kind = agentKindOf(agent);
    const login = typeof agent === 'string' ? logins[agent] : undefined;
    const urls = gatewayUrlsAt(door.url, keys);
    this.access = login ? { kind: 'login', login } : { kind: 'gateway', urls };
    this.isKept = !options.readOnly;
    const recorded = run.worktree.record.conversation;
    this.conversation = this.isKept && recorded?.agent === this.kind ? recorded : null;
    this.gateway = new Gateway({
      keys,
      account: spending,
      mask: (text) => run.secrets.mask(text),
      onActivity: this.stir,
      onBudgetExhausted: (error) => this.ending.abort(error),
      // A command may have its own way with a failing API.
      onHopeless: (error) => this.agent.converses && this.ending.abort(error),
    });
  }

  get directHosts(): string[] {
    return this.access.kind === 'login' ? [hostAndPortOf(this.access.login.baseUrl)] : [];
  }

  /** An agent that has been told to stop gets no further answer from its model, and is gone within seconds. */
  readonly serveModel: Handler = async (request, response) => {
    if (!this.signal.aborted) await this.gateway.handle(request, response);
  };

  readonly serveTools: Handler = async (request, response) => {
    const all = Object.entries(toolsFor(this.run));
    const tools = Object.fromEntries(all.filter(([, { isReadOnly }]) => isReadOnly || !this.options.readOnly));
    // An answer could not reach a conversation that is forgotten.
    if (this.isKept) tools.ask_person = this.questions.tool;
    return (await import('../door/tool-server.ts')).serveTools(tools, request, response);
  };

  async take(prompt: AgentTask['prompt']): Promise<string | null> {
    const { run, questions } = this;
    const { idleMinutes } = run.plan.settings.limits;
    await this.checkReady();
    const task = await this.taskFor(prompt);
    this.idleTimer = afterMinutes(idleMinutes, () => run.stop(this.gateway.failure ?? agentHung(idleMinutes)));
    try {
      const session = this.agent.start(task);
      // A message that follows a question may be its answer, and so starts the next run.
      run.progress.session = { answer: session.answer, steer: (text) => !questions.asked && session.steer(text) };
      const answer = await session.answer;
      if (questions.asked) throw questions.asked;
      return answer;
    } catch (error) {
      throw questions.asked ?? this.explain(error);
    } finally {
      clearTimeout(this.idleTimer);
      this.idleTimer = undefined;
      run.progress.session = undefined;
      await Promise.all(this.pricing);
    }
  }

  private async checkReady(): Promise<void> {
    const { agent } = this.options.choice;
    const problem = typeof agent === 'string' && whyNotReady(agent, this.run.credentials);
    if (problem) throw new SlipwayError({ ...problem, nextStep: `${problem.nextStep} Then retry.` });
    if (this.access.kind !== 'login') return;
    await this.spending.catchUp();
    if (this.spending.leftUsd <= 0) throw this.spending.exhausted();
  }

  /** Agents tell a failing API in their own ways, or not at all. The gateway has seen it. */
  private explain(error: unknown): unknown {
    const { health, failure } = this.gateway;
    if (error === this.ending.signal.reason || !(error instanceof SlipwayError)) return error;
    if (hasCode(error, 'budget-exhausted')) return this.spending.exhausted();
    if (error.code.startsWith('model-')) return health.workFailure ?? error;
    return error.code === 'agent-failed' ? (health.workFailure ?? failure ?? error) : error;
  }

  private readonly stir = (): void => void this.idleTimer?.refresh();

  /** An agent's word on what it has used counts only where the gateway cannot know. */
  private get isSelfReported(): boolean {
    return this.access.kind === 'login' || (this.kind === 'acp' && !this.gateway.hasMetered);
  }

  private hear(event: RunEvent): void {
    // Trying a silent model again is no progress.
    if (event.type !== 'notice') this.stir();
    this.run.transcript.emit(event);
    if (event.type !== 'tool-call') return;
    this.questions.onToolCall();
    if (this.isSelfReported && this.spending.leftUsd <= 0) this.ending.abort(this.spending.exhausted());
  }

  private remember(conversation: Conversation): void {
    const { run, conversation: before } = this;
    // The agent's own figure is a running total across resumes.
    const costUsd = conversation.costUsd - (before?.id === conversation.id ? before.costUsd : 0);
    if (this.isSelfReported && costUsd > 0) this.spending.spend({ costUsd, tokens: NO_TOKENS });
    this.conversation = conversation;
    if (!this.isKept) return;
    run.worktree
      .update({ conversation: { ...conversation, agent: this.kind } })
      .catch((error: Error) => run.stop(error));
  }

  private readonly count: AgentTask['onTokens'] = (tokens, pricedAs) => {
    if (!this.isSelfReported) return;
    if (!pricedAs) return this.spending.spend({ costUsd: 0, tokens });
    const priced = import('@slipway/project/gateway/prices').then(({ priceOf }) =>
      this.spending.spend({ costUsd: priceOf(pricedAs.api, pricedAs.model, tokens), tokens }),
    );
    this.pricing.push(priced.catch((error: Error) => this.run.stop(error)));
  };

  private async taskFor(prompt: AgentTask['prompt']): Promise<AgentTask> {
    const { assignment, plan, machine, worktree, transcript } = this.run;
    const { active, record } = worktree;
    const { choice, readOnly, rules } = this.options;
    const [env, ...instructions] = await Promise.all([
      variablesFor('run', active, plan),
      ...machine.owner.instructions.map((file) => readFile(file, 'utf8')),
    ]);
    const { settings } = plan;
    return {
      prompt,
      rules: rules ?? rulesFor({ assignment, branch: record.branch, settings, paths: active.inside, instructions }),
      conversation: this.conversation,
      isKept: this.isKept,
      cwd: active.inside.tree,
      model: choice.model,
      budgetUsd: Math.max(0.01, this.spending.leftUsd),
      access: this.access,
      toolsUrl: `${this.door.url}/mcp`,
      hookUrl: `${this.door.url}/hook`,
      personalFolder: machine.owner.skills.length > 0 ? PERSONAL_FOLDER : undefined,
      spawn: (kind, argv, own) => (readOnly ?? active.spawn.bind(active))(kind, argv, { ...env, ...own }),
      give(name, content) {
        writeFileSync(path.join(partsOf(active.folder).given, name), content);
        return path.join(active.inside.given, name);
      },
      emit: (event) => this.hear(event),
      follow: (stream) => transcript.follow(stream, 'agent', this.stir),
      mask: (text) => this.run.secrets.mask(text),
      onConversation: (conversation) => this.remember(conversation),
      onTokens: this.count,
      throwIfModelFailed: () => {
        if (this.gateway.health.workFailure) throw this.gateway.health.workFailure;
      },
      signal: this.signal,
    };
  }
}
