import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { attempt } from '../checkouts.ts';
import type { AgentKind } from '../siblings/agent-processes.ts';

/** Each agent's own folder in the person's home. */
export function agentFolders(env: NodeJS.ProcessEnv): Record<AgentKind, string> {
  const home = env.HOME || homedir();
  return {
    'claude-code': path.resolve(env.CLAUDE_CONFIG_DIR || path.join(home, '.claude')),
    codex: path.resolve(env.CODEX_HOME || path.join(home, '.codex')),
  };
}

export interface AgentFiles {
  agent: AgentKind;
  hooks: string;
  rules: string;
}

export function agentFiles(env: NodeJS.ProcessEnv): AgentFiles[] {
  const { 'claude-code': claude, codex } = agentFolders(env);
  // Codex reads only the first of these two that is not empty.
  const override = path.join(codex, 'AGENTS.override.md');
  const isOverridden = attempt(() => readFileSync(override, 'utf8').trim());
  return [
    {
      agent: 'claude-code',
      hooks: path.join(claude, 'settings.json'),
      rules: path.join(claude, 'rules/slipway-guard.md'),
    },
    {
      agent: 'codex',
      hooks: path.join(codex, 'hooks.json'),
      rules: isOverridden ? override : path.join(codex, 'AGENTS.md'),
    },
  ];
}
