import { randomUUID } from 'node:crypto';
import type { IncomingHttpHeaders, ServerResponse } from 'node:http';
import type { Conversation } from './conversation.ts';

/** In Anthropic's terms, whichever API reports it. */
export interface Usage {
  input_tokens: number;
  output_tokens: number;
  cache_creation_input_tokens?: number;
  cache_read_input_tokens?: number;
}

export type Block = { type: 'text'; text: string } | { type: 'tool_use'; name: string; input: object };

export interface ReadRequest {
  conversation: Conversation;
  answer(response: ServerResponse, content: Block[], usage: Usage): void;
}

/** One vendor's API. */
export interface Dialect {
  path: RegExp;
  keyOf(headers: IncomingHttpHeaders): string | string[] | undefined;
  /** Throws a ZodError for a request that the real API would refuse. */
  read(body: unknown, path: string, headers: IncomingHttpHeaders): ReadRequest;
  errorBody(status: number, message: string): { error: object };
}

export const newId = (prefix: string): string => `${prefix}_${randomUUID().replaceAll('-', '')}`;

export const bearerOf = ({ authorization }: IncomingHttpHeaders): string | undefined =>
  authorization?.replace(/^Bearer /, '');

export const allInputOf = (usage: Usage): number =>
  usage.input_tokens + (usage.cache_creation_input_tokens ?? 0) + (usage.cache_read_input_tokens ?? 0);

/** Starts server-sent events. Those with a `type` are named by it. */
export function openEvents(response: ServerResponse): (event: { type?: string; [field: string]: unknown }) => void {
  response.writeHead(200, { 'content-type': 'text/event-stream; charset=utf-8', 'cache-control': 'no-cache' });
  return (event) => response.write(`${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`);
}
