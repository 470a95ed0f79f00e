import { randomUUID } from 'node:crypto';
import type { Running } from '@slipway/system/processes';
import type { Agent, AgentTask } from '../agent.ts';
import { readJsonLines, writeJsonLine } from '../json-lines.ts';
import { agentFailed, budgetExhausted, modelFailure, programFailed } from '../model-failures.ts';
import { asPrompt, CONVERSATION_GONE } from '../prompts.ts';
import { commandLine } from './command-line.ts';
import { eventsOf, messageSchema, tokensOf, type Message } from './messages.ts';

/** How long it may linger after its answer, and after an interrupt. */
const EXIT_GRACE_MS = 5000;
const INTERRUPT_GRACE_MS = 1000;

/** What has been said to the agent and it has not yet taken up, by id. */
type Unread = Map<string, string>;

function say(running: Running, task: AgentTask, unread: Unread, text: string): string {
  const uuid = randomUUID();
  unread.set(uuid, text);
  writeJsonLine(running.stdin, { type: 'user', uuid, message: { role: 'user', content: asPrompt(task, text) } });
  return uuid;
}

/** An API failure ends with the subtype `success`, so only `is_error` and the reason count. */
function answerOf(result: Message, task: AgentTask, resetAt: Date | undefined): string | null {
  if (!result.is_error) return result.result?.trim() || null;
  const detail = task.mask(result.result ?? result.errors?.join(' ') ?? result.terminal_reason ?? '');
  if (result.terminal_reason === 'budget_exhausted') throw budgetExhausted(task.budgetUsd);
  if (result.terminal_reason === 'api_error' || result.api_error_status)
    throw modelFailure(result.api_error_status ?? undefined, detail, resetAt);
  throw agentFailed('Claude Code stopped with an error:', detail);
}

async function converse(task: AgentTask, unread: Unread, onStart: (running: Running) => void): Promise<string | null> {
  task.signal.throwIfAborted();
  const conversation = task.conversation ?? { id: randomUUID(), costUsd: 0 };
  const { argv, env } = commandLine(task, { id: conversation.id, resume: task.conversation !== null });
  const running = task.spawn('program', argv, env);
  const complaint = task.follow(running.stderr);
  const carriedOver = [...unread.values()];
  unread.clear();
  const prompt = task.conversation ? task.prompt.resumed : task.prompt.whole;
  const promptId = say(running, task, unread, prompt);
  unread.delete(promptId);
  for (const text of carriedOver) say(running, task, unread, text);
  onStart(running);

  const seen: { result?: Message; resetAt?: Date } = {};
  let deadline: NodeJS.Timeout | undefined;
  const endWithin = (ms: number): void => {
    running.stdin.end();
    clearTimeout(deadline);
    deadline = setTimeout(() => running.kill(), ms);
  };
  readJsonLines(running.stdout, (value, line) => {
    const { data: message } = messageSchema.safeParse(value);
    if (!message) return task.emit({ type: 'output', source: 'agent', text: line });
    for (const event of eventsOf(message)) task.emit(event);
    if (message.type === 'user' && message.uuid) unread.delete(message.uuid);
    const limit = message.rate_limit_info;
    if (limit)
      seen.resetAt = limit.status === 'rejected' && limit.resetsAt ? new Date(limit.resetsAt * 1000) : undefined;
    if (message.type === 'result') {
      seen.result = message;
      task.onTokens(tokensOf(message));
      if (message.total_cost_usd) task.onConversation({ id: conversation.id, costUsd: message.total_cost_usd });
      // A message that crossed with the answer gets a turn of its own, however long that takes to begin.
      if (unread.size > 0 && !message.is_error) running.stdin.end();
      else if (!task.signal.aborted) endWithin(EXIT_GRACE_MS);
    } else if (message.subtype === 'init' && !task.signal.aborted) {
      // Each turn opens with this, also one for a message that arrived as the last turn ended.
      if (!seen.result) task.onConversation(conversation);
      seen.result = undefined;
      clearTimeout(deadline);
    }
  });
  // Its own interrupt first, so that the conversation is saved whole.
  const interrupt = (): void => {
    writeJsonLine(running.stdin, {
      type: 'control_request',
      request_id: randomUUID(),
      request: { subtype: 'interrupt' },
    });
    endWithin(INTERRUPT_GRACE_MS);
  };
  task.signal.addEventListener('abort', interrupt);
  const code = await running.exited.finally(() => {
    clearTimeout(deadline);
    task.signal.removeEventListener('abort', interrupt);
  });

  task.signal.throwIfAborted();
  if (task.conversation && seen.result?.startup_failure_reason === 'resume_target_not_found') {
    task.emit(CONVERSATION_GONE);
    return converse({ ...task, conversation: null }, unread, onStart);
  }
  if (!seen.result) throw programFailed('Claude Code', code, complaint());
  return answerOf(seen.result, task, seen.resetAt);
}

export const claudeCode: Agent = {
  converses: true,
  sandboxKind: 'program',
  start(task) {
    let current: Running | undefined;
    const unread: Unread = new Map();
    return {
      answer: converse(task, unread, (running) => (current = running)),
      steer(text) {
        if (!current?.stdin.writable) return false;
        say(current, task, unread, text);
        return true;
      },
    };
  },
};
