import path from 'node:path';
import { agentFolder } from '@slipway/testkit/agent-clis';
import { createPerson } from '@slipway/testkit/person';
import { modelVariables, startScriptedModel, steps } from '@slipway/testkit/scripted-model';
import { SYSTEM_PATH } from '@slipway/testkit/slipway';
import { onTestFinished } from 'vitest';

export const KEY = 'sk-made-up-key-0123456789';

/** A person with both agents. `scripts` holds the model's steps by prompt, and `results` what came of each. */
export async function personWithAgents(scripts) {
  const conversations = {};
  const model = await startScriptedModel({
    apiKey: KEY,
    script(conversation) {
      const name = Object.keys(scripts).find((prompt) => conversation.prompts.includes(prompt));
      conversations[name] = conversation;
      return steps(scripts[name])({ ...conversation, turn: conversation.toolResults.length });
    },
  });
  onTestFinished(() => model.close());
  const person = await createPerson({
    ...modelVariables(model.url, KEY),
    PATH: [agentFolder('claude-code'), agentFolder('codex'), SYSTEM_PATH].join(path.delimiter),
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    DISABLE_AUTOUPDATER: '1',
    DISABLE_TELEMETRY: '1',
  });
  const results = (name) => conversations[name].toolResults.map(({ text }) => text);
  return { ...person, model, conversations, results };
}

export const claude = (prompt, tools = 'Bash,Write,Read,EnterWorktree,ExitWorktree') => [
  'claude',
  '--print',
  '--permission-mode',
  'dontAsk',
  ...(tools ? ['--allowedTools', tools] : []),
  '--',
  prompt,
];

export function signal() {
  let resolve;
  const promise = new Promise((done) => (resolve = done));
  return Object.assign(promise, { resolve });
}
