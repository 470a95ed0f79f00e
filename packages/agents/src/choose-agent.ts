import type { AgentChoice, AgentName } from '@slipway/contract/agent-choice';
import { acpAgent } from './acp/acp.ts';
import { commandLaunch, geminiLaunch, opencodeLaunch } from './acp/launches.ts';
import type { Agent } from './agent.ts';
import { claudeCode } from './claude-code/claude-code.ts';
import { codex } from './codex/codex.ts';
import { commandAgent } from './command.ts';

const NAMED: Record<AgentName, Agent> = {
  'claude-code': claudeCode,
  codex,
  opencode: acpAgent({ name: 'opencode', launchFor: opencodeLaunch }),
  gemini: acpAgent({ name: 'gemini', launchFor: geminiLaunch, forgetsCancelledTurns: true }),
};

export function agentFor(choice: AgentChoice): Agent {
  if (typeof choice === 'string') return NAMED[choice];
  if ('command' in choice) return commandAgent(choice.command);
  return acpAgent({ name: 'acp', launchFor: (task) => commandLaunch(choice.acp, task) });
}
