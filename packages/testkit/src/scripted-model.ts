import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from 'node:http';
import { text as readText } from 'node:stream/consumers';
import { parseJson } from '@slipway/contract/json';
import { z } from 'zod';
import { sendJson, serveOnLoopback, type LoopbackServer } from './loopback.ts';
import { anthropic } from './model-apis/anthropic.ts';
import type { Conversation } from './model-apis/conversation.ts';
import type { Block, ReadRequest, Usage } from './model-apis/dialect.ts';
import { google } from './model-apis/google.ts';
import { openai } from './model-apis/openai.ts';
import { inOwnTools } from './model-apis/own-tools.ts';

export type { Conversation, Usage };

export type Reply =
  | { kind: 'message'; content: Block[]; usage?: Usage }
  | { kind: 'fail'; status: number; headers: Record<string, string>; fields: object }
  | { kind: 'hang' }
  | { kind: 'hang-up' };
export type Script = (conversation: Conversation) => Reply | Promise<Reply>;

export const say = (text: string, usage?: Usage): Reply => ({
  kind: 'message',
  content: [{ type: 'text', text }],
  usage,
});
export const callTool = (name: string, input: object = {}, usage?: Usage): Reply => ({
  kind: 'message',
  content: [{ type: 'tool_use', name, input }],
  usage,
});
export const bash = (command: string, usage?: Usage): Reply => callTool('Bash', { command }, usage);
/** `fields` are added to the body's `error`. */
export const fail = (status: number, headers: Record<string, string> = {}, fields = {}): Reply => ({
  kind: 'fail',
  status,
  headers,
  fields,
});
/** Never answers. */
export const hang = (): Reply => ({ kind: 'hang' });
/** Closes the connection with no answer. */
export const hangUp = (): Reply => ({ kind: 'hang-up' });

/** Starts from the first step at each prompt. Past the last step it says "Done." */
export function steps(replies: (Reply | Script)[]): Script {
  return (conversation) => {
    const step = replies[conversation.turn] ?? say('Done.');
    return typeof step === 'function' ? step(conversation) : step;
  };
}

export interface ModelRequest {
  path: string;
  headers: IncomingHttpHeaders;
  body: unknown;
  /** Set on the requests that reached the script. */
  conversation?: Conversation;
}

export interface ScriptedModel extends LoopbackServer {
  requests: ModelRequest[];
}

/** What a reply reports unless the script says otherwise. */
const defaultUsage: Usage = { input_tokens: 1000, output_tokens: 50 };

/** The variables that lead a runner's gateway to the model, for every agent. */
export const modelVariables = (url: string, apiKey: string): Record<string, string> => ({
  ANTHROPIC_API_KEY: apiKey,
  ANTHROPIC_BASE_URL: url,
  OPENAI_API_KEY: apiKey,
  OPENAI_BASE_URL: `${url}/v1`,
  GEMINI_API_KEY: apiKey,
  GOOGLE_GEMINI_BASE_URL: url,
});

/**
 * Serves Anthropic's, OpenAI's and Google's model APIs from one script. Requests that offer no tools, such as for a
 * title, never reach the script.
 */
export async function startScriptedModel({
  apiKey,
  script,
}: {
  apiKey: string;
  script: Script;
}): Promise<ScriptedModel> {
  const requests: ModelRequest[] = [];

  async function handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method, headers, url = '' } = request;
    const [path = ''] = url.split('?');
    const record: ModelRequest = { path, headers, body: parseJson(await readText(request)) };
    requests.push(record);

    const dialect = [anthropic, openai, google].find((one) => one.path.test(path));
    const refuse = (status: number, message: string, moreHeaders = {}, fields = {}): void => {
      const body = (dialect ?? anthropic).errorBody(status, message);
      sendJson(response, status, { ...body, error: { ...body.error, ...fields } }, moreHeaders);
    };
    if (method !== 'POST' || !dialect) return refuse(404, 'Not found');
    if (dialect.keyOf(headers) !== apiKey) return refuse(401, 'Invalid API key');
    let read: ReadRequest;
    try {
      read = dialect.read(record.body, path, headers);
    } catch (error) {
      if (error instanceof z.ZodError) return refuse(400, z.prettifyError(error));
      throw error;
    }

    const { tools } = read.conversation;
    if (tools.length > 0) record.conversation = read.conversation;
    const reply = record.conversation ? await script(record.conversation) : say('Side request');
    if (reply.kind === 'hang') return;
    if (reply.kind === 'hang-up') return void response.destroy();
    if (reply.kind === 'fail') return refuse(reply.status, 'Scripted failure', reply.headers, reply.fields);
    const content = reply.content.map((block) => (block.type === 'text' ? block : inOwnTools(block, tools)));
    read.answer(response, content, reply.usage ?? defaultUsage);
  }

  return { ...(await serveOnLoopback(handle)), requests };
}
