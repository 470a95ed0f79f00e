import type { IncomingMessage, ServerResponse } from 'node:http';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { readJson, sendText } from '@slipway/project/door/http';
import { VERSION } from '@slipway/system/version';
import type { ZodRawShape } from 'zod';

/** No tool takes a ticket: the door that a call comes through says whose it is. */
export interface Tool {
  description: string;
  input?: ZodRawShape;
  isReadOnly?: boolean;
  call(input?: unknown): Promise<{ text: string; isError: boolean }>;
}

/** Answers one MCP request, with no session. */
export async function serveTools(
  tools: Record<string, Tool>,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  if (request.method !== 'POST') return sendText(response, 405, 'Send JSON-RPC by POST.');
  const server = new McpServer({ name: 'slipway', version: VERSION });
  for (const [name, tool] of Object.entries(tools)) {
    server.registerTool(name, { description: tool.description, inputSchema: tool.input }, async (input: unknown) => {
      const { text, isError } = await tool.call(input);
      return { content: [{ type: 'text', text }], isError };
    });
  }
  const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined, enableJsonResponse: true });
  response.on('close', () => void server.close());
  await server.connect(transport);
  await transport.handleRequest(request, response, await readJson(request));
}
