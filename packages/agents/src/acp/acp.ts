import { agentTitleOf } from '@slipway/contract/agent-choice';
import { VERSION } from '@slipway/system/version';
import { z } from 'zod';
import type { Agent, AgentSession, AgentTask } from '../agent.ts';
import { talkTo, type Launch, type Peer } from '../json-rpc.ts';
import { agentFailed } from '../model-failures.ts';
import { asBlocks, asPrompt, CONVERSATION_GONE, rulesAsPrompt } from '../prompts.ts';
import { Gatherer, toolCallSchema, updateSchema } from './updates.ts';

const PROTOCOL_VERSION = 1;
const NO_ANSWER = 'You ended without a word. Go on if work remains, then give your account.';

const helloSchema = z.object({
  protocolVersion: z.literal(PROTOCOL_VERSION),
  agentCapabilities: z
    .object({
      mcpCapabilities: z.object({ http: z.boolean().optional() }).optional(),
      sessionCapabilities: z.object({ resume: z.object({}).nullish() }).optional(),
    })
    .default({}),
});
const sessionSchema = z.object({
  sessionId: z.string().min(1).max(200),
  configOptions: z.array(z.object({ id: z.string(), category: z.string().nullish() })).nullish(),
});
const permissionSchema = z.object({
  toolCall: toolCallSchema,
  options: z.array(z.object({ optionId: z.string(), kind: z.string() })),
});
const notificationSchema = z.object({ update: updateSchema });
const endSchema = z.object({ stopReason: z.string() });

/** Agents differ only in how they are started and stopped. */
export interface AcpKind {
  name: string;
  launchFor(task: AgentTask): Launch;
  /** It would strike the whole turn from its conversation, so it is killed instead. */
  forgetsCancelledTurns?: boolean;
}

/** The earlier conversation cannot be had from this process. */
class ConversationGone extends Error {}

class AcpSession implements AgentSession {
  readonly answer: Promise<string | null>;
  /** The protocol takes no message during a turn, so these wait for the next. */
  private readonly queued: string[] = [];
  private readonly gatherer: Gatherer;
  private sessionId = '';
  private isRecorded = false;
  private isOver = false;

  constructor(
    private readonly kind: AcpKind,
    task: AgentTask,
  ) {
    this.gatherer = new Gatherer((event) => {
      // Not sooner: an agent may drop a prompt that its model never answered, and would then resume without the ticket.
      if (!this.isRecorded) this.record(task, 0);
      task.emit(event);
    });
    const start = async (given: AgentTask) =>
      talkTo(kind.name, kind.launchFor(given), given, (peer) => this.converse(peer, given));
    this.answer = start(task)
      .catch((error: unknown) => {
        if (!(error instanceof ConversationGone)) throw error;
        task.emit(CONVERSATION_GONE);
        return start({ ...task, conversation: null });
      })
      .finally(() => (this.isOver = true));
  }

  steer(text: string): boolean {
    if (!this.isOver) this.queued.push(text);
    return !this.isOver;
  }

  private async converse(peer: Peer, task: AgentTask): Promise<string | null> {
    const { sessionId, configOptions } = await this.openSession(peer, task).catch((error: unknown) => {
      // It may also have died of a conversation's file that is damaged.
      throw task.conversation ? new ConversationGone() : error;
    });
    this.sessionId = sessionId;
    this.isRecorded = task.conversation !== null;
    if (task.model) {
      const option = configOptions?.find(({ category }) => category === 'model');
      if (option)
        await peer.request('session/set_config_option', { sessionId, configId: option.id, value: task.model });
      else await peer.request('session/set_model', { sessionId, modelId: task.model });
    }
    // Only from here on, since loading a session replays it.
    peer.onCall = (method, params) => this.hear(method, params, task);
    peer.onInterrupt = () =>
      this.kind.forgetsCancelledTurns ? peer.kill() : peer.notify('session/cancel', { sessionId });

    let texts = [rulesAsPrompt(task), asPrompt(task, task.conversation ? task.prompt.resumed : task.prompt.whole)];
    for (;;) {
      // Some agents end a turn as usual when the model's reply was empty or blocked.
      const answer = (await this.takeTurn(peer, task, texts)) || (await this.takeTurn(peer, task, [NO_ANSWER]));
      if (!answer) throw agentFailed(`${agentTitleOf(this.kind.name)} ended its turn twice with no answer.`);
      texts = this.queued.splice(0).map((text) => asPrompt(task, text));
      this.isOver = texts.length === 0;
      if (this.isOver) return answer;
    }
  }

  private record(task: AgentTask, costUsd: number): void {
    this.isRecorded = true;
    task.onConversation({ id: this.sessionId, costUsd });
  }

  private async openSession(peer: Peer, task: AgentTask): Promise<z.infer<typeof sessionSchema>> {
    const clientInfo = { name: 'slipway', version: VERSION };
    const hello = await peer.request('initialize', {
      protocolVersion: PROTOCOL_VERSION,
      clientCapabilities: {},
      clientInfo,
    });
    const { mcpCapabilities, sessionCapabilities } = helloSchema.parse(hello).agentCapabilities;
    const mcpServers = mcpCapabilities?.http
      ? [{ type: 'http', name: 'slipway', url: task.toolsUrl, headers: [] }]
      : [];
    if (mcpServers.length === 0)
      task.emit({
        type: 'notice',
        level: 'warning',
        text: "The agent has no MCP over HTTP, and so none of Slipway's tools.",
      });
    const params = { cwd: task.cwd, mcpServers };
    if (!task.conversation) return sessionSchema.parse(await peer.request('session/new', params));
    const sessionId = task.conversation.id;
    const method = sessionCapabilities?.resume ? 'session/resume' : 'session/load';
    return sessionSchema.parse({ ...((await peer.request(method, { ...params, sessionId })) as object), sessionId });
  }

  private async takeTurn(peer: Peer, task: AgentTask, texts: readonly string[]): Promise<string> {
    task.signal.throwIfAborted();
    const prompt = asBlocks(texts);
    try {
      const { stopReason } = endSchema.parse(
        await peer.request('session/prompt', { sessionId: this.sessionId, prompt }),
      );
      if (stopReason !== 'end_turn')
        throw agentFailed(`${agentTitleOf(this.kind.name)} stopped before the end:`, stopReason);
      // Others print the model's error as their answer.
      task.throwIfModelFailed();
      return this.gatherer.endMessage();
    } finally {
      this.gatherer.endMessage();
    }
  }

  private hear(method: string, params: unknown, task: AgentTask): object | undefined {
    if (method === 'session/request_permission') {
      // The sandbox is the boundary, and nobody is there to approve a call.
      const { toolCall, options = [] } = permissionSchema.safeParse(params).data ?? {};
      if (toolCall) this.gatherer.addToolCall({ ...toolCall, status: 'in_progress' });
      const allow =
        options.find(({ kind }) => kind === 'allow_once') ?? options.find(({ kind }) => kind === 'allow_always');
      const isAllowed = allow && !task.signal.aborted;
      return { outcome: isAllowed ? { outcome: 'selected', optionId: allow.optionId } : { outcome: 'cancelled' } };
    }
    const update = method === 'session/update' ? notificationSchema.safeParse(params).data?.update : undefined;
    if (update?.sessionUpdate === 'agent_message_chunk') this.gatherer.addText(update.content.text ?? '');
    else if (update?.sessionUpdate === 'usage_update') this.record(task, update.cost.amount);
    else if (update) this.gatherer.addToolCall(update);
    return undefined;
  }
}

/** Any agent that speaks the Agent Client Protocol. */
export const acpAgent = (kind: AcpKind): Agent => ({
  converses: true,
  sandboxKind: 'program',
  start: (task) => new AcpSession(kind, task),
});
