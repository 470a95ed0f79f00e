import type { AgentKind } from '../siblings/agent-processes.ts';

const BEGIN = '<!-- slipway guard: begin -->';
const END = '<!-- slipway guard: end -->';
const BLOCK = new RegExp(`(\\r?\\n)?${BEGIN}.*?${END}(\\r?\\n)?`, 'gs');

const HOW_TO_MOVE: Record<AgentKind, string> = {
  'claude-code': 'call the EnterWorktree tool and go on there',
  codex: 'stop, and give the person the command that the message names',
};

const rulesFor = (agent: AgentKind): string => `## Slipway guard

Hooks keep agents from mixing up each other's work. Until one of them speaks, work as usual.

- If a message says that another agent works in this checkout, or that the checkout is protected, ${HOW_TO_MOVE[agent]}.
- In a worktree, read and edit only its own files, specs and plans too. The primary checkout's copies may differ.
- There, run git in the worktree, with its subcommand and paths written out, and commit on the branch that you were given.
- Do not look for another way to do what a hook has refused. Follow its advice, or ask the person.`;

export const withoutRules = (text: string): string => text.replace(BLOCK, '');

export function withRules(text: string, agent: AgentKind): string {
  const own = withoutRules(text);
  return `${own}${own ? '\n' : ''}${BEGIN}\n${rulesFor(agent)}\n${END}\n`;
}
