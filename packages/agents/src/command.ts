import { waitFor } from '@slipway/system/processes';
import { gatewayUrlsOf, type Agent, type AgentTask } from './agent.ts';
import { gatewayVariables } from './model-apis.ts';
import { commandFailed } from './model-failures.ts';

async function runCommand(command: string, task: AgentTask): Promise<string | null> {
  const running = task.spawn('shell', ['bash', '--norc', '-c', command], {
    SLIPWAY_MCP_URL: task.toolsUrl,
    ...gatewayVariables(gatewayUrlsOf(task)),
  });
  const lastLines = task.follow(running.stdout);
  running.stdin.end(`${task.prompt.whole}\n\n${task.rules}\n`);
  const code = await waitFor(running, task.signal);
  if (code === 0) return lastLines() || null;
  throw commandFailed(code, lastLines().split('\n').at(-1));
}

/** Any shell command, with the prompt on its standard input. The end of its output is its answer. */
export const commandAgent = (command: string): Agent => ({
  converses: false,
  sandboxKind: 'shell',
  start: (task) => ({ answer: runCommand(command, task), steer: () => false }),
});
