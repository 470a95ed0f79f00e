import type { RunEvent } from '@slipway/contract/events';
import { z } from 'zod';

const blockSchema = z.object({ type: z.string(), text: z.string().optional() });
const toolContentSchema = z.object({ type: z.string(), content: blockSchema.optional(), path: z.string().optional() });

export const toolCallSchema = z.object({
  toolCallId: z.string(),
  title: z.string().nullish(),
  kind: z.string().nullish(),
  status: z.string().nullish(),
  rawInput: z.unknown().optional(),
  content: z.array(toolContentSchema).nullish(),
});
type ToolCall = z.infer<typeof toolCallSchema>;

/** The kinds of `session/update` that Slipway reads. */
export const updateSchema = z.discriminatedUnion('sessionUpdate', [
  z.object({ sessionUpdate: z.literal('agent_message_chunk'), content: blockSchema }),
  toolCallSchema.extend({ sessionUpdate: z.literal(['tool_call', 'tool_call_update']) }),
  z.object({
    sessionUpdate: z.literal('usage_update'),
    cost: z.object({ amount: z.number().min(0), currency: z.literal('USD') }),
  }),
]);

/** A message that never ends is written in pieces of this size. */
const MESSAGE_CHARACTERS = 1_000_000;

/** Gathers an agent's fragments into whole events. A secret could be split between fragments, and so pass the mask. */
export class Gatherer {
  private text = '';
  private readonly calls = new Map<string, { name: string; input: unknown; text: string; isShown: boolean }>();

  constructor(private readonly emit: (event: RunEvent) => void) {}

  addText(text: string): void {
    if (this.text.length > MESSAGE_CHARACTERS) {
      // Its last line may hold the start of a secret, so that goes with the next piece.
      const end = this.text.lastIndexOf('\n') + 1 || this.text.length;
      text = this.text.slice(end) + text;
      this.text = this.text.slice(0, end);
      this.endMessage();
    }
    this.text += text;
  }

  /** Returns what the agent has said since its last tool call. */
  endMessage(): string {
    const text = this.text.trim();
    this.text = '';
    if (text) this.emit({ type: 'message', role: 'agent', text });
    return text;
  }

  /** An update holds only what has changed, and a call's input may come after its announcement. */
  addToolCall({ toolCallId: id, title, kind, status, rawInput, content }: ToolCall): void {
    if (!this.calls.has(id)) {
      this.endMessage();
      // A title is the tool's name for some agents, and a sentence about the call for others.
      const name = title && /^[\w-]+$/.test(title) ? title : (kind ?? 'tool');
      this.calls.set(id, { name, input: name === title ? {} : { description: title }, text: '', isShown: false });
    }
    const call = this.calls.get(id);
    if (!call) return;
    call.input = rawInput ?? call.input;
    call.text = content?.map((part) => part.content?.text ?? `[${part.path ?? part.type}]`).join('\n') ?? call.text;
    if (!status || status === 'pending') return;
    if (!call.isShown) this.emit({ type: 'tool-call', id, name: call.name, input: JSON.stringify(call.input) });
    call.isShown = true;
    if (status === 'in_progress') return;
    this.emit({ type: 'tool-result', id, text: call.text, isError: status !== 'completed' });
    this.calls.delete(id);
  }
}
