import type { RunEvent } from '@slipway/contract/events';
import { z } from 'zod';

const itemSchema = z.object({
  type: z.string(),
  id: z.string(),
  clientId: z.string().nullish(),
  text: z.string().optional(),
  status: z.string().optional(),
  command: z.string().optional(),
  aggregatedOutput: z.string().nullish(),
  changes: z.array(z.object({ path: z.string(), kind: z.unknown().optional(), diff: z.string() })).optional(),
  server: z.string().optional(),
  tool: z.string().optional(),
  arguments: z.unknown().optional(),
  query: z.string().optional(),
  result: z
    .object({ content: z.array(z.object({ type: z.string(), text: z.string().optional() })) })
    .nullish()
    .catch(undefined),
  error: z.object({ message: z.string() }).nullish().catch(undefined),
});
type Item = z.infer<typeof itemSchema>;

const errorSchema = z.object({ message: z.string(), codexErrorInfo: z.unknown().optional() });
export type TurnError = z.infer<typeof errorSchema>;

export const turnSchema = z.object({ id: z.string(), status: z.string(), error: errorSchema.nullish() });
export type Turn = z.infer<typeof turnSchema>;

export const threadSchema = z.object({ thread: z.object({ id: z.string() }), model: z.string() });

const countsSchema = z.object({
  totalTokens: z.number().min(0),
  inputTokens: z.number().min(0),
  cachedInputTokens: z.number().min(0),
  outputTokens: z.number().min(0),
});
const windowSchema = z.object({ usedPercent: z.number(), resetsAt: z.number().nullish() }).nullish();

/** The parts of the notifications of `codex app-server` that Slipway reads. */
export const notificationSchema = z.object({
  threadId: z.string().nullish(),
  turnId: z.string().nullish(),
  item: itemSchema.optional(),
  turn: turnSchema.optional(),
  error: errorSchema.nullish().catch(undefined),
  willRetry: z.boolean().optional(),
  tokenUsage: z.object({ total: countsSchema, last: countsSchema }).optional(),
  rateLimits: z.object({ primary: windowSchema, secondary: windowSchema }).optional(),
});
export type Notification = z.infer<typeof notificationSchema>;

function callOf(item: Item): { name: string; input: unknown } | undefined {
  if (item.type === 'commandExecution') return { name: 'shell', input: { command: item.command } };
  if (item.type === 'fileChange') return { name: 'apply_patch', input: { changes: item.changes } };
  if (item.type === 'webSearch') return { name: 'web_search', input: { query: item.query } };
  if (item.type === 'mcpToolCall') return { name: `mcp__${item.server}__${item.tool}`, input: item.arguments };
  return item.type === 'collabAgentToolCall' ? { name: item.tool ?? 'agent', input: {} } : undefined;
}

export function eventsOf(method: string, item: Item): RunEvent[] {
  const { id, type, text, status = 'completed' } = item;
  const isOver = method === 'item/completed';
  if (type === 'agentMessage') return isOver && text ? [{ type: 'message', role: 'agent', text }] : [];
  const call = callOf(item);
  if (!call) return [];
  if (!isOver) return [{ type: 'tool-call', id, name: call.name, input: JSON.stringify(call.input ?? {}) }];
  const output =
    item.aggregatedOutput ??
    item.result?.content.map((part) => part.text ?? `[${part.type}]`).join('\n') ??
    item.error?.message;
  return [{ type: 'tool-result', id, text: output ?? '', isError: status !== 'completed' }];
}

const STATUS_BY_NAME: Record<string, number> = {
  unauthorized: 401,
  usageLimitExceeded: 429,
  rateLimitExceeded: 429,
  serverOverloaded: 529,
  internalServerError: 500,
  badRequest: 400,
  modelNotFound: 404,
};
const withStatusSchema = z.record(z.string(), z.object({ httpStatusCode: z.number().nullable() }));

/** The HTTP status behind an error. Null if there was no reply, and undefined if the model's API is not the cause. */
export function statusOf({ codexErrorInfo: info }: TurnError): number | null | undefined {
  if (typeof info === 'string') return STATUS_BY_NAME[info];
  return Object.values(withStatusSchema.safeParse(info).data ?? {})[0]?.httpStatusCode;
}
