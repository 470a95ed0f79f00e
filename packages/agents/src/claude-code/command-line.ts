import type { Variables } from '@slipway/sandbox/sandbox';
import { shellQuote } from '@slipway/system/shell';
import type { AgentTask, ModelAccess } from '../agent.ts';
import { gatewayVariables } from '../model-apis.ts';

/** These wait for a person, leave the worktree, or go on after the answer, when the agent is ended. */
const UNFIT_TOOLS = 'AskUserQuestion,EnterPlanMode,EnterWorktree,ExitWorktree,ScheduleWakeup,CronCreate,Workflow';

// Claude Code runs the tool anyway if a hook fails with any code but 2, or passes the hook's own time limit.
const HOOK = `const request = require('node:http').request(process.argv[2], { method: 'POST', timeout: 20000 }, (response) => {
  process.exitCode = response.statusCode === 204 ? 0 : 2;
  response.pipe(process.stderr);
});
request.on('timeout', () => request.destroy(new Error('no answer')));
request.on('error', (error) => {
  console.error('Slipway could not check this call: ' + error.message);
  process.exit(2);
});
require('node:stream/consumers').json(process.stdin).then(({ tool_input: { command, file_path, notebook_path } }) => {
  request.end(JSON.stringify({ tool_input: { command: command?.trim().slice(0, 4096), file_path, notebook_path } }));
});
`;

const accessVariables = (access: ModelAccess): Variables =>
  access.kind === 'gateway'
    ? gatewayVariables({ anthropic: access.urls.anthropic })
    : { CLAUDE_CODE_OAUTH_TOKEN: access.login.token, ANTHROPIC_BASE_URL: access.login.baseUrl };

export function commandLine(
  task: AgentTask,
  session: { id: string; resume: boolean },
): { argv: string[]; env: Variables } {
  // The repository's NODE_OPTIONS are for its own programs.
  const hook = `NODE_OPTIONS= ${[process.execPath, task.give('hook.cjs', HOOK), task.hookUrl].map(shellQuote).join(' ')} || exit 2`;
  const access = accessVariables(task.access);
  const settings = {
    // Said outright, since a repository's settings could otherwise switch the hook off.
    disableAllHooks: false,
    env: {
      CLAUDE_CODE_SIMPLE: '0',
      CLAUDE_CODE_SAFE_MODE: '0',
      // Nor may they send the agent, and so perhaps its owner's login, to another address.
      ANTHROPIC_BASE_URL: access.ANTHROPIC_BASE_URL,
    },
    // By default AGENTS.md is read only where there is no CLAUDE.md.
    pluginConfigs: { 'cc-plugin-agents-md@builtin': { options: { instructionFiles: 'claude-md-and-agents-md' } } },
    hooks: { PreToolUse: [{ matcher: 'Bash|Edit|Write|NotebookEdit', hooks: [{ type: 'command', command: hook }] }] },
  };
  const argv = [
    ...['claude', '--print', '--verbose', '--input-format', 'stream-json', '--output-format', 'stream-json'],
    '--replay-user-messages',
    // The sandbox is the boundary, and nobody is there to approve a call.
    ...['--permission-mode', 'bypassPermissions', '--disallowedTools', UNFIT_TOOLS],
    // `project` is what loads the branch's CLAUDE.md and skills.
    ...['--setting-sources', 'project', '--settings', JSON.stringify(settings)],
    ...[
      '--strict-mcp-config',
      '--mcp-config',
      JSON.stringify({ mcpServers: { slipway: { type: 'http', url: task.toolsUrl, alwaysLoad: true } } }),
    ],
    // With a snapshot, a conversation would keep the rules of its first step.
    ...['--append-system-prompt-file', task.give('rules.md', task.rules), '--system-prompt-snapshot', 'off'],
    ...[session.resume ? '--resume' : '--session-id', session.id],
    ...(task.model ? ['--model', task.model] : []),
    ...(task.personalFolder ? ['--add-dir', task.personalFolder] : []),
    // With a key, the gateway keeps the budget, since an agent cannot be trusted to.
    ...(task.access.kind === 'login' ? ['--max-budget-usd', `${task.budgetUsd}`] : []),
  ];
  const env = {
    ...access,
    CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: '1',
    CLAUDE_CODE_MAX_RETRIES: '3',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    DISABLE_AUTOUPDATER: '1',
    DISABLE_TELEMETRY: '1',
  };
  return { argv, env };
}
