import { z } from 'zod';

const blockSchema = z.looseObject({
  type: z.string(),
  text: z.string().optional(),
  id: z.string().optional(),
  name: z.string().optional(),
  tool_use_id: z.string().optional(),
  is_error: z.boolean().optional(),
  content: z.unknown().optional(),
});
const contentSchema = z.preprocess(
  (content) => (typeof content === 'string' ? [{ type: 'text', text: content }] : content),
  z.array(blockSchema),
);
type Content = z.infer<typeof contentSchema>;

export const countRequestSchema = z.looseObject({
  model: z.string().min(1),
  system: contentSchema.default([]),
  messages: z.array(z.looseObject({ role: z.enum(['user', 'assistant', 'system']), content: contentSchema })).min(1),
  tools: z.array(z.looseObject({ name: z.string() })).default([]),
  stream: z.boolean().optional(),
});
export const messagesRequestSchema = countRequestSchema.extend({ max_tokens: z.int().positive() });

export interface ToolResult {
  /** The name of the tool that was called. */
  name: string;
  text: string;
  isError: boolean;
}

export interface Conversation {
  model: string;
  /** The system prompt, and the context that the CLI adds to messages, such as CLAUDE.md. */
  system: string;
  /** What people wrote, oldest first. */
  prompts: string[];
  /** The last of `prompts`. */
  prompt: string;
  /** The names of the tools on offer. */
  tools: string[];
  toolResults: ToolResult[];
  /** The number of assistant turns since the last prompt. */
  turn: number;
}

const textsOf = (content: Content): string[] => content.flatMap(({ text }) => text ?? []);
const isAddedByCli = (text: string): boolean => text.trimStart().startsWith('<system-reminder>');

export function readConversation({ model, system, messages, tools }: z.infer<typeof countRequestSchema>): Conversation {
  const context = textsOf(system);
  const prompts: string[] = [];
  const toolResults: ToolResult[] = [];
  const calledTools = new Map<string | undefined, string | undefined>();
  let turn = 0;
  for (const { role, content } of messages) {
    if (role === 'assistant') {
      turn++;
      for (const { id, name } of content) calledTools.set(id, name);
      continue;
    }
    for (const text of textsOf(content)) {
      if (role === 'system' || isAddedByCli(text)) {
        context.push(text);
      } else {
        prompts.push(text);
        turn = 0;
      }
    }
    for (const result of content.filter(({ type }) => type === 'tool_result')) {
      toolResults.push({
        name: calledTools.get(result.tool_use_id) ?? '',
        text: textsOf(contentSchema.parse(result.content ?? [])).join('\n'),
        isError: result.is_error ?? false,
      });
    }
  }
  const prompt = prompts.at(-1) ?? '';
  return {
    model,
    system: context.join('\n'),
    prompts,
    prompt,
    tools: tools.map(({ name }) => name),
    toolResults,
    turn,
  };
}
