import { randomUUID } from 'node:crypto';
import type { RunEvent } from '@slipway/contract/events';
import type { AgentTask } from './agent.ts';

/** A longer prompt would crowd the model's context, so the agent gets it as a file to read in parts. */
const PROMPT_CHARACTERS = 200_000;

/** A person's text, as an agent can take it. */
export function asPrompt(task: AgentTask, text: string): string {
  const shown =
    text.length <= PROMPT_CHARACTERS
      ? text
      : `${text.slice(0, PROMPT_CHARACTERS / 10).replace(/[\ud800-\udbff]$/, '')}\n\n[This is only the start. Read the whole text in ${task.give(`prompt-${randomUUID()}.md`, text)}]`;
  // A title such as "/status returns 500" would be taken for one of the CLI's own commands.
  return shown.replace(/^\s*\//, 'From the team: $&');
}

/** The rules as the start of a prompt, for an agent with no system prompt that could change from one step to the next. */
export function rulesAsPrompt({ rules, personalFolder }: AgentTask): string {
  const skills = personalFolder
    ? `\n\nEach folder in ${personalFolder}/.claude/skills is a skill. Read its SKILL.md when it fits the work.`
    : '';
  return `<slipway-rules>\nThese rules replace any earlier ones.\n\n${rules}${skills}\n</slipway-rules>`;
}

export const CONVERSATION_GONE: RunEvent = {
  type: 'notice',
  level: 'info',
  text: 'The earlier conversation is gone, so the agent starts a new one.',
};

export const retryNotice = (status: number | null | undefined): RunEvent => ({
  type: 'notice',
  level: 'warning',
  text: `The model's API ${status ? `answered ${status}` : 'did not answer'}. Trying again.`,
});

export const asBlocks = (texts: readonly string[]): object[] => texts.map((text) => ({ type: 'text', text }));
