import { randomUUID } from 'node:crypto';
import { SlipwayError } from '@slipway/contract/errors';
import type { Running } from '@slipway/system/processes';
import { findProgram } from '@slipway/system/programs';
import type { Agent, AgentTask } from '../agent.ts';
import { readJsonLines } from '../json-lines.ts';
import { budgetExhausted, modelFailure } from '../model-failures.ts';
import { commandLine } from './command-line.ts';
import { eventsOf, messageSchema, type Message } from './messages.ts';

/** How long it may linger after its answer, and after an interrupt. */
const EXIT_GRACE_MS = 5000;
const INTERRUPT_GRACE_MS = 1000;

/** A longer prompt would crowd the model's context, so the agent gets it as a file to read in parts. */
const PROMPT_CHARACTERS = 200_000;

export const INSTALL_STEP =
  'Install it with `npm install -g @anthropic-ai/claude-code`, on the PATH that Slipway starts with.';

function send({ stdin }: Running, value: object): void {
  if (stdin.writable) stdin.write(`${JSON.stringify(value)}\n`);
}

/** What has been said to the agent and it has not yet taken up, by id. */
type Unread = Map<string, string>;

function say(running: Running, task: AgentTask, unread: Unread, text: string): string {
  const uuid = randomUUID();
  const shown =
    text.length <= PROMPT_CHARACTERS
      ? text
      : `${text.slice(0, PROMPT_CHARACTERS / 10).replace(/[\ud800-\udbff]$/, '')}\n\n[This is only the start. Read the whole text in ${task.give(`prompt-${uuid}.md`, text)}]`;
  // A title such as "/status returns 500" would be taken for one of the CLI's own commands.
  const content = shown.replace(/^\s*\//, 'From the team: $&');
  unread.set(uuid, text);
  send(running, { type: 'user', uuid, message: { role: 'user', content } });
  return uuid;
}

/** An API failure ends with the subtype `success`, so only `is_error` and the reason count. */
function answerOf(result: Message, task: AgentTask): string | null {
  if (!result.is_error) return result.result?.trim() || null;
  const detail = result.result ?? result.errors?.join(' ') ?? result.terminal_reason ?? '';
  if (result.terminal_reason === 'budget_exhausted') throw budgetExhausted(task.budgetUsd);
  if (result.terminal_reason === 'api_error' || result.api_error_status)
    throw modelFailure(result.api_error_status ?? undefined, detail);
  throw agentFailed(`Claude Code stopped with an error: ${detail}`);
}

const agentFailed = (message: string): SlipwayError =>
  new SlipwayError({
    code: 'agent-failed',
    message,
    nextStep: 'Read the transcript, then retry the ticket. Its files are kept.',
  });

async function converse(task: AgentTask, unread: Unread, onStart: (running: Running) => void): Promise<string | null> {
  if (!findProgram('claude')) {
    throw new SlipwayError({
      code: 'agent-missing',
      message: "Claude Code is not installed on the runner's machine.",
      nextStep: `${INSTALL_STEP} Then retry.`,
    });
  }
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

  const seen: { result?: Message } = {};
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
    if (message.type === 'result') {
      seen.result = message;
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
    send(running, { type: 'control_request', request_id: randomUUID(), request: { subtype: 'interrupt' } });
    endWithin(INTERRUPT_GRACE_MS);
  };
  task.signal.addEventListener('abort', interrupt);
  const code = await running.exited.finally(() => {
    clearTimeout(deadline);
    task.signal.removeEventListener('abort', interrupt);
  });

  task.signal.throwIfAborted();
  if (task.conversation && seen.result?.startup_failure_reason === 'resume_target_not_found') {
    task.emit({
      type: 'notice',
      level: 'info',
      text: 'The earlier conversation is gone, so the agent starts a new one.',
    });
    return converse({ ...task, conversation: null }, unread, onStart);
  }
  if (!seen.result) throw agentFailed(`Claude Code exited with code ${code} and gave no answer. ${complaint()}`.trim());
  return answerOf(seen.result, task);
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
