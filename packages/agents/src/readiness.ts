import { agentTitleOf, type AgentName } from '@slipway/contract/agent-choice';
import type { Problem } from '@slipway/contract/errors';
import { findProgram } from '@slipway/system/programs';
import type { Credentials } from './credentials.ts';
import { ALL_APIS, MODEL_APIS, type ModelApi } from './model-apis.ts';

interface Needs {
  program: string;
  npmPackage: string;
  /** It needs a key for one of these, or a login. */
  apis: readonly ModelApi[];
  login?: { make: string; renew: string };
}

const NEEDS: Record<AgentName, Needs> = {
  'claude-code': {
    program: 'claude',
    npmPackage: '@anthropic-ai/claude-code',
    apis: ['anthropic'],
    login: { make: 'claude', renew: '`claude setup-token` makes one that lasts, for CLAUDE_CODE_OAUTH_TOKEN.' },
  },
  codex: {
    program: 'codex',
    npmPackage: '@openai/codex',
    apis: ['openai'],
    login: { make: 'codex login', renew: 'Using `codex` once on that machine renews it.' },
  },
  opencode: { program: 'opencode', npmPackage: 'opencode-ai', apis: ALL_APIS },
  // Its Google login is a token for all of the owner's Google Cloud, which no sandbox should hold.
  gemini: { program: 'gemini', npmPackage: '@google/gemini-cli', apis: ['google'] },
};

export const keyVariablesOf = (name: AgentName): string =>
  NEEDS[name].apis.map((api) => MODEL_APIS[api].keyVariable).join(' or ');

/** Why an agent cannot run on this machine. */
export function whyNotReady(name: AgentName, { keys, logins }: Credentials): Problem | undefined {
  const { program, npmPackage, apis, login: steps } = NEEDS[name];
  const title = agentTitleOf(name);
  if (!findProgram(program)) {
    return {
      code: 'agent-missing',
      message: `${title} is not installed on the runner's machine.`,
      nextStep: `Install it with \`npm install -g ${npmPackage}\`, on the PATH that Slipway starts with.`,
    };
  }
  const login = logins[name];
  if (apis.some((api) => keys[api]) || (login && (login.expiresAt ?? Infinity) > Date.now())) return undefined;
  const lacking = steps
    ? "is signed out on the runner's machine, and there is no API key"
    : 'has no API key on the runner';
  return {
    code: 'agent-signed-out',
    message: login ? `${title}'s login has expired. ${steps?.renew}` : `${title} ${lacking}.`,
    nextStep: `Start Slipway with ${keyVariablesOf(name)} set${steps ? `, or sign in by running \`${steps.make}\` once` : ''}.`,
  };
}
