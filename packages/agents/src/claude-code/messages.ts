import type { RunEvent } from '@slipway/contract/events';
import type { Tokens } from '@slipway/contract/usage';
import { z } from 'zod';
import { retryNotice } from '../prompts.ts';

const count = z.number().min(0).catch(0);

const blockSchema = z.looseObject({
  type: z.string(),
  text: z.string().optional(),
  id: z.string().optional(),
  name: z.string().optional(),
  input: z.unknown().optional(),
  tool_use_id: z.string().optional(),
  is_error: z.boolean().optional(),
  content: z.union([z.string(), z.array(z.looseObject({ type: z.string(), text: z.string().optional() }))]).optional(),
});

/** The parts of Claude Code's `stream-json` output that Slipway reads. */
export const messageSchema = z.looseObject({
  type: z.string(),
  subtype: z.string().optional(),
  uuid: z.string().optional(),
  session_id: z.string().optional(),
  message: z.union([z.string(), z.looseObject({ content: z.union([z.string(), z.array(blockSchema)]) })]).optional(),
  mcp_servers: z.array(z.looseObject({ name: z.string(), status: z.string() })).optional(),
  error_status: z.number().nullish(),
  is_error: z.boolean().optional(),
  result: z.string().optional(),
  errors: z.array(z.string()).optional(),
  terminal_reason: z.string().optional(),
  startup_failure_reason: z.string().optional(),
  api_error_status: z.number().nullish(),
  total_cost_usd: z.number().min(0).optional(),
  usage: z
    .object({
      input_tokens: count,
      cache_creation_input_tokens: count,
      cache_read_input_tokens: count,
      output_tokens: count,
    })
    .optional(),
  rate_limit_info: z.object({ status: z.string(), resetsAt: z.number().nullish() }).optional(),
});
export type Message = z.infer<typeof messageSchema>;

/** A result's `usage` is that of its turn alone, while its cost is a running total. */
export const tokensOf = ({ usage }: Message): Tokens => ({
  input: (usage?.input_tokens ?? 0) + (usage?.cache_creation_input_tokens ?? 0),
  cached: usage?.cache_read_input_tokens ?? 0,
  output: usage?.output_tokens ?? 0,
});

function blockEvents(block: z.infer<typeof blockSchema>, fromAgent: boolean): RunEvent[] {
  if (block.type === 'text' && fromAgent && block.text) return [{ type: 'message', role: 'agent', text: block.text }];
  if (block.type === 'tool_use') {
    return [
      { type: 'tool-call', id: block.id ?? '', name: block.name ?? '', input: JSON.stringify(block.input ?? {}) },
    ];
  }
  if (block.type !== 'tool_result') return [];
  const { content = '' } = block;
  const text = typeof content === 'string' ? content : content.map((part) => part.text ?? `[${part.type}]`).join('\n');
  return [{ type: 'tool-result', id: block.tool_use_id ?? '', text, isError: block.is_error ?? false }];
}

export function eventsOf({
  type,
  subtype,
  message,
  mcp_servers: servers = [],
  error_status: status,
}: Message): RunEvent[] {
  if ((type === 'assistant' || type === 'user') && typeof message === 'object' && Array.isArray(message.content)) {
    return message.content.flatMap((block) => blockEvents(block, type === 'assistant'));
  }
  if (subtype === 'api_retry') return [retryNotice(status)];
  return servers
    .filter((server) => subtype === 'init' && server.status === 'failed')
    .map(({ name }) => ({
      type: 'notice',
      level: 'warning',
      text: `The agent could not connect to the tools of ${name}.`,
    }));
}
