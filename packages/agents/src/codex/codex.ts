import { randomUUID } from 'node:crypto';
import { VERSION } from '@slipway/system/version';
import type { Agent, AgentSession, AgentTask } from '../agent.ts';
import { RpcError, talkTo, type Peer } from '../json-rpc.ts';
import { agentFailed, modelFailure } from '../model-failures.ts';
import { asBlocks, asPrompt, CONVERSATION_GONE, retryNotice, rulesAsPrompt } from '../prompts.ts';
import { launchFor } from './launch.ts';
import { eventsOf, notificationSchema, statusOf, threadSchema, type Notification, type Turn } from './messages.ts';

class CodexSession implements AgentSession {
  readonly answer: Promise<string | null>;
  /** What has been said to the agent and it has not yet taken up, by id. */
  private readonly unread = new Map<string, string>();
  /** By thread: the running total of tokens, which is sent again when nothing has changed, and after a resume. */
  private readonly totals = new Map<unknown, number>();
  private thread = { id: '', model: '' };
  private turn: { peer: Peer; id?: string; end(turn: Turn): void } | undefined;
  private lastMessage: string | null = null;
  private resetAt: Date | undefined;
  private isOver = false;

  constructor(private readonly task: AgentTask) {
    this.answer = talkTo('codex', launchFor(task), task, (peer) =>
      this.converse(peer).finally(() => (this.isOver = true)),
    );
  }

  steer(text: string): boolean {
    if (this.isOver) return false;
    const id = randomUUID();
    this.unread.set(id, text);
    this.steerIn(id, text);
    return true;
  }

  /** A message that comes too late for this turn stays unread, and gets the next. */
  private steerIn(clientUserMessageId: string, text: string): void {
    if (!this.turn?.id) return;
    const params = { threadId: this.thread.id, expectedTurnId: this.turn.id, clientUserMessageId };
    this.turn.peer.request('turn/steer', { ...params, input: asBlocks([asPrompt(this.task, text)]) }).catch(() => {});
  }

  private async converse(peer: Peer): Promise<string | null> {
    const { task } = this;
    peer.onCall = (method, params) => this.hear(method, notificationSchema.safeParse(params).data ?? {});
    peer.onInterrupt = () => this.interrupt();
    const isLogin = task.access.kind === 'login';
    const clientInfo = { name: 'slipway', version: VERSION };
    await peer.request('initialize', { clientInfo, capabilities: { experimentalApi: isLogin } });
    peer.notify('initialized', {});
    if (task.access.kind === 'login') {
      // Held in memory, so that the login is in no file of the agent's home.
      const { token: accessToken, accountId: chatgptAccountId } = task.access.login;
      await peer.request('account/login/start', { type: 'chatgptAuthTokens', accessToken, chatgptAccountId });
    }

    await this.takeTurn(peer, [rulesAsPrompt(task), asPrompt(task, await this.openThread(peer))]);
    while (this.unread.size > 0) {
      const texts = [...this.unread.values()].map((text) => asPrompt(task, text));
      this.unread.clear();
      await this.takeTurn(peer, texts);
    }
    this.isOver = true;
    return this.lastMessage;
  }

  /** Returns the prompt that fits the thread. */
  private async openThread(peer: Peer): Promise<string> {
    const { task } = this;
    const options = { model: task.model };
    const resumed =
      task.conversation &&
      (await peer
        .request('thread/resume', { ...options, threadId: task.conversation.id, excludeTurns: true })
        .catch((error: unknown) => (error instanceof RpcError ? task.emit(CONVERSATION_GONE) : Promise.reject(error))));
    const opened = resumed ?? (await peer.request('thread/start', { ...options, ephemeral: !task.isKept }));
    const { thread, model } = threadSchema.parse(opened);
    this.thread = { id: thread.id, model };
    return resumed ? task.prompt.resumed : task.prompt.whole;
  }

  private async takeTurn(peer: Peer, texts: readonly string[]): Promise<void> {
    this.task.signal.throwIfAborted();
    const ended = new Promise<Turn>((end) => (this.turn = { peer, end }));
    this.lastMessage = null;
    await peer.request('turn/start', { threadId: this.thread.id, input: asBlocks(texts) });
    const { status, error } = await Promise.race([ended, peer.gone]);
    this.turn = undefined;
    if (status === 'completed') return;
    const httpStatus = error ? statusOf(error) : undefined;
    const detail = this.task.mask(error?.message ?? status);
    if (httpStatus !== undefined) throw modelFailure(httpStatus ?? undefined, detail, this.resetAt);
    throw agentFailed('Codex stopped with an error:', detail);
  }

  private interrupt(): void {
    const params = { threadId: this.thread.id, turnId: this.turn?.id };
    if (params.turnId) this.turn?.peer.request('turn/interrupt', params).catch(() => {});
  }

  private hear(method: string, notification: Notification): void {
    const { task, thread } = this;
    const { threadId, item, turn, error, willRetry, rateLimits } = notification;
    this.count(notification);
    for (const window of Object.values(rateLimits ?? {})) {
      const resetAt = new Date((window?.resetsAt ?? 0) * 1000);
      if (window?.resetsAt && window.usedPercent >= 100 && !(this.resetAt && this.resetAt > resetAt))
        this.resetAt = resetAt;
    }
    if (error && willRetry) task.emit(retryNotice(statusOf(error)));
    if (item && (method === 'item/started' || method === 'item/completed'))
      for (const event of eventsOf(method, item)) task.emit(event);
    // The agents that it starts have threads of their own.
    if (threadId !== thread.id || !this.turn) return;
    if (item?.type === 'userMessage') {
      // Only now does the thread hold the prompt, and is worth resuming.
      if (method === 'item/completed') task.onConversation({ id: thread.id, costUsd: 0 });
      this.unread.delete(item.clientId ?? '');
    }
    if (item?.type === 'agentMessage') this.lastMessage = item.text?.trim() || this.lastMessage;
    if (turn && method === 'turn/completed') this.turn.end(turn);
    if (turn && method === 'turn/started') {
      this.turn.id = turn.id;
      if (task.signal.aborted) this.interrupt();
      for (const [id, text] of this.unread) this.steerIn(id, text);
    }
  }

  private count({ threadId, turnId, tokenUsage }: Notification): void {
    if (!tokenUsage) return;
    const isNew = tokenUsage.total.totalTokens !== this.totals.get(threadId);
    this.totals.set(threadId, tokenUsage.total.totalTokens);
    if (!isNew || (threadId === this.thread.id ? turnId !== this.turn?.id : !this.turn)) return;
    const { inputTokens, cachedInputTokens: cached, outputTokens: output } = tokenUsage.last;
    const tokens = { input: Math.max(0, inputTokens - cached), cached, output };
    this.task.onTokens(tokens, { api: 'openai', model: this.thread.model });
  }
}

/** Speaks to `codex app-server`, since `codex exec` takes no message in mid-run and gives errors only as text. */
export const codex: Agent = { converses: true, sandboxKind: 'program', start: (task) => new CodexSession(task) };
