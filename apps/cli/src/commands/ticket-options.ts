import { AGENT_NAMES } from '@slipway/contract/agent-choice';
import type { RouteInput } from '@slipway/contract/api/routes';
import type { Priority } from '@slipway/contract/api/tickets';
import { splitKeys, splitList } from '@slipway/contract/relation-text';
import { Option, type Command } from 'commander';
import { readText } from '../input.ts';

export interface TicketOptions {
  body?: string;
  bodyFile?: string;
  agent?: string;
  acp?: string;
  model?: string;
  command?: string;
  priority?: Priority;
  base?: 'remote' | 'local';
  runner?: string;
  runnerLabel?: string[];
  campaign?: string;
  blockedBy?: string[];
  path?: string[];
  allowOverlap?: boolean;
  plan?: boolean;
}

const PRIORITIES: Priority[] = ['urgent', 'high', 'normal', 'low'];

const gather =
  (split: (text: string) => string[]) =>
  (text: string, all: string[] = []): string[] => [...all, ...split(text)];

export const withTicketOptions = (command: Command): Command =>
  command
    .option('--body <text>', 'what to do, in full')
    .addOption(new Option('--body-file <file>', 'read the body from a file (- for standard input)').conflicts('body'))
    .option('--agent <name>', `${AGENT_NAMES.join(', ')} (default: the project's)`)
    .option('--model <name>', "the agent's model (default: the project's, or the agent's own)")
    .addOption(new Option('--acp <command>', 'start any other ACP agent with this').conflicts(['agent', 'command']))
    .addOption(
      new Option('--command <command>', 'a shell command as the agent, with the prompt on standard input').conflicts(
        'agent',
      ),
    )
    .option('--plan', 'start with a plan, which waits for approval')
    .option('--no-plan', 'start without one, whatever the settings say')
    .option('--runner <name>', 'the only runner that may take it')
    .option(
      '--runner-label <label>',
      'a label that its runner must have (repeatable)',
      (label, all: string[] | undefined) => [...(all ?? []), label],
    )
    .option('--campaign <name>', 'the campaign that it lands in')
    .option('--blocked-by <keys>', 'tickets that must merge first (repeatable)', gather(splitKeys))
    .option('--path <path>', 'a file, folder or pattern that it will change (repeatable)', gather(splitList))
    .option('--allow-overlap', 'let it run beside tickets that change those too')
    .addOption(new Option('--priority <level>', 'its place in the queue').choices(PRIORITIES))
    .addOption(
      new Option('--base <where>', "start from the remote's target branch or your checkout's HEAD").choices([
        'remote',
        'local',
      ]),
    );

export async function newTicket(
  title: string,
  {
    body,
    bodyFile,
    agent,
    acp,
    model,
    command,
    priority,
    base,
    runner,
    runnerLabel,
    campaign,
    blockedBy,
    path,
    allowOverlap,
    plan,
  }: TicketOptions,
): Promise<Omit<RouteInput<'POST /tickets'>['body'], 'project'>> {
  return {
    title,
    body: bodyFile === undefined ? body : await readText(bodyFile),
    agent: acp === undefined ? agent : { acp },
    model,
    command,
    priority,
    base,
    runner,
    runnerLabels: runnerLabel,
    campaign,
    blockedBy,
    paths: path,
    allowOverlap,
    plan,
  };
}
