import type { AgentChoice } from '@slipway/contract/agent-choice';
import type { Agent } from './agent.ts';
import { claudeCode } from './claude-code/claude-code.ts';
import { commandAgent } from './command.ts';

export const agentFor = (choice: AgentChoice): Agent =>
  typeof choice === 'object' && 'command' in choice ? commandAgent(choice.command) : claudeCode;
