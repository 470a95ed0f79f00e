import { z } from 'zod';
import { attempt } from '../checkouts.ts';
import { SIGNATURE } from '../hook/advice.ts';
import { chunksOf, forEachLine } from './lines.ts';

/** From a tool call until its result. */
export interface ToolCall {
  id: string;
  /** A subagent has that of the agent that started it. */
  session: string;
  cwd: string;
  start: number;
  end: number;
}

const timestamp = z.string().transform(Date.parse).pipe(z.number());

const claudeLineSchema = z.object({
  timestamp,
  sessionId: z.string(),
  cwd: z.string(),
  message: z.object({
    content: z.array(
      z.object({
        type: z.string(),
        id: z.string().optional(),
        name: z.string().optional(),
        tool_use_id: z.string().optional(),
        content: z.unknown().optional(),
      }),
    ),
  }),
});

const codexLineSchema = z.object({
  timestamp,
  type: z.enum(['session_meta', 'turn_context', 'response_item']),
  payload: z.object({
    type: z.string().optional(),
    id: z.string().nullish(),
    session_id: z.string().optional(),
    cwd: z.string().optional(),
    call_id: z.string().nullish(),
    name: z.string().optional(),
    output: z.unknown().optional(),
  }),
});

/** In a JSON string these quotes would be escaped, so text that merely mentions them does not match. */
const OF_INTEREST = ['"tool_use"', '"tool_result"', '"call_id"', '"session_meta"', '"turn_context"'].map((text) =>
  Buffer.from(text),
);

/** These wait for a person or another agent, or move the agent. A subagent's own calls are counted instead. */
const NOT_WORK =
  /^(AskUserQuestion|(Enter|Exit)(PlanMode|Worktree)|ToolSearch|Agent|Task|request_user_input|wait_agent)$/;
const REFUSED = new RegExp(`^[^\\n]{0,80}hook[^\\n]{0,400}?${SIGNATURE}|^${SIGNATURE}`);

/** Reads a log of Claude Code or of Codex, and returns the number of lines that were cut off or too long. */
export async function readToolCalls(file: string, onCall: (call: ToolCall) => void): Promise<number> {
  const open = new Map<string, Omit<ToolCall, 'end'>>();
  const codex = { session: '', cwd: '' };
  let damaged = 0;

  const begin = (name: string | undefined, call: Omit<ToolCall, 'end'>): void => {
    if (!NOT_WORK.test(name ?? '')) open.set(call.id, call);
  };
  const finish = (id: string, end: number, result: unknown): void => {
    const call = open.get(id);
    open.delete(id);
    if (call && !(typeof result === 'string' && REFUSED.test(result))) onCall({ ...call, end });
  };

  function takeClaude({ timestamp: at, sessionId: session, cwd, message }: z.infer<typeof claudeLineSchema>): void {
    for (const { type, id, name, tool_use_id: answered, content } of message.content) {
      if (type === 'tool_use' && id) begin(name, { id, session, cwd, start: at });
      if (type === 'tool_result' && answered) finish(answered, at, content);
    }
  }

  function takeCodex({ timestamp: at, type, payload }: z.infer<typeof codexLineSchema>): void {
    if (type === 'session_meta') codex.session ||= payload.session_id ?? payload.id ?? '';
    codex.cwd = payload.cwd ?? codex.cwd;
    const { call_id: id, name, output } = payload;
    if (!id || !codex.cwd) return;
    if (payload.type?.endsWith('_output')) finish(id, at, output);
    else begin(name, { id, session: codex.session || file, cwd: codex.cwd, start: at });
  }

  await forEachLine(chunksOf(file), (line) => {
    if (line && !OF_INTEREST.some((text) => line.includes(text))) return;
    const value: unknown = line && attempt(() => JSON.parse(line.toString().trim()) as unknown);
    if (typeof value !== 'object' || value === null) {
      damaged++;
    } else if ('payload' in value) {
      const { data } = codexLineSchema.safeParse(value);
      if (data) takeCodex(data);
    } else {
      const { data } = claudeLineSchema.safeParse(value);
      if (data) takeClaude(data);
    }
  });
  return damaged;
}
