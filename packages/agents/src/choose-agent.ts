import type { AgentChoice } from '@slipway/contract/settings';
import type { Agent } from './agent.ts';
import { claudeCode } from './claude-code/claude-code.ts';
import { commandAgent } from './command.ts';

export const agentFor = (choice: AgentChoice): Agent =>
  choice === 'claude-code' ? claudeCode : commandAgent(choice.command);
