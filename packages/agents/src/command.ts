import { SlipwayError } from '@slipway/contract/errors';
import { waitFor } from '@slipway/system/processes';
import { gatewayVariables, type Agent, type AgentTask } from './agent.ts';

const COMMAND_NOT_FOUND = 127;

async function runCommand(command: string, task: AgentTask): Promise<string | null> {
  const running = task.spawn('shell', ['bash', '--norc', '-c', command], {
    SLIPWAY_MCP_URL: task.toolsUrl,
    ...(task.access.kind === 'gateway' && gatewayVariables(task.access.url)),
  });
  const lastLines = task.follow(running.stdout);
  running.stdin.end(`${task.prompt.whole}\n\n${task.rules}\n`);
  const code = await waitFor(running, task.signal);
  if (code === 0) return lastLines() || null;

  const lastLine = lastLines().split('\n').at(-1);
  throw new SlipwayError({
    code: code === COMMAND_NOT_FOUND ? 'agent-missing' : 'agent-failed',
    message: `The agent's command exited with code ${code}${lastLine ? `: ${lastLine.slice(0, 500)}` : '.'}`,
    nextStep:
      code === COMMAND_NOT_FOUND
        ? "Install the program on the runner's PATH, or list its folder under `mounts` in runner.yml. Then retry."
        : 'Read the transcript, then retry the ticket. Its files are kept.',
  });
}

/** Any shell command, with the prompt on its standard input. The end of its output is its answer. */
export const commandAgent = (command: string): Agent => ({
  converses: false,
  sandboxKind: 'shell',
  start: (task) => ({ answer: runCommand(command, task), steer: () => false }),
});
