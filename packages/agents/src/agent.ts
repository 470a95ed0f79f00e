import type { Readable } from 'node:stream';
import type { RunEvent } from '@slipway/contract/events';
import type { Tokens } from '@slipway/contract/usage';
import type { Variables } from '@slipway/sandbox/sandbox';
import type { Running } from '@slipway/system/processes';
import type { Login } from './credentials.ts';
import type { GatewayUrls, ModelApi } from './model-apis.ts';

/** How an agent reaches its model. Through the gateway it never sees the key; a login is its own to use. */
export type ModelAccess = { kind: 'gateway'; urls: GatewayUrls } | { kind: 'login'; login: Login };

/** `costUsd` is the agent's own running total, across resumes. */
export interface Conversation {
  id: string;
  costUsd: number;
}

export interface AgentTask {
  /** `resumed` is for an agent that remembers the ticket; `whole` for one that starts afresh. */
  prompt: { whole: string; resumed: string };
  /** Tells the agent where it is, what it may do and which tools to use. */
  rules: string;
  conversation: Conversation | null;
  /** False for a conversation that nobody will resume. */
  isKept: boolean;
  /** The worktree, as the sandbox sees it. */
  cwd: string;
  model: string | undefined;
  budgetUsd: number;
  access: ModelAccess;
  /** The runner's MCP server and its hook. */
  toolsUrl: string;
  hookUrl: string;
  /** A folder with the owner's personal `.claude/skills`, as the sandbox sees it. */
  personalFolder: string | undefined;
  /** Starts a process in the ticket's sandbox. `shell` merges its two outputs. */
  spawn(kind: 'shell' | 'program', argv: readonly string[], env: Variables): Running;
  /** Writes a file that the agent can read but not change, and returns its path in the sandbox. */
  give(name: string, content: string): string;
  emit(event: RunEvent): void;
  /** Puts a stream's lines in the transcript. The result gives the last of them. */
  follow(stream: Readable): () => string;
  /** For the agent's words in a failure, which are cut short: a part of a secret could not be masked afterwards. */
  mask(text: string): string;
  onConversation(conversation: Conversation): void;
  /** Tokens that the agent says it has just used. Without `pricedAs`, their cost comes with the conversation. */
  onTokens(tokens: Tokens, pricedAs?: { api: ModelApi; model: string }): void;
  /** Throws if the gateway saw the agent's latest request for work fail. */
  throwIfModelFailed(): void;
  signal: AbortSignal;
}

export interface AgentSession {
  /** Resolves once the agent's processes are gone. A failure is a SlipwayError, never an answer. */
  answer: Promise<string | null>;
  /** Passes a message to the agent at work, and says whether it could. */
  steer(text: string): boolean;
}

export interface Agent {
  /** Whether it can be told what is wrong with its work and mend it. */
  converses: boolean;
  sandboxKind: 'shell' | 'program';
  start(task: AgentTask): AgentSession;
}

export const gatewayUrlsOf = ({ access }: AgentTask): GatewayUrls => (access.kind === 'gateway' ? access.urls : {});
