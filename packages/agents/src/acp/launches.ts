import { SlipwayError } from '@slipway/contract/errors';
import { gatewayUrlsOf, type AgentTask } from '../agent.ts';
import { withFileInHome, type Launch } from '../json-rpc.ts';
import { ALL_APIS, gatewayVariables, MODEL_APIS, PLACEHOLDER_KEY, type ModelApi } from '../model-apis.ts';

/** Fetching and pushing can take far longer than the minute that MCP clients allow a tool. */
const TOOL_MS = 3_600_000;

export const commandLaunch = (command: string, task: AgentTask): Launch => ({
  argv: ['bash', '--norc', '-c', command],
  env: gatewayVariables(gatewayUrlsOf(task)),
});

export function geminiLaunch(task: AgentTask): Launch {
  const settings = {
    security: { auth: { selectedType: 'gemini-api-key' }, folderTrust: { enabled: false } },
    general: { enableAutoUpdate: false, maxAttempts: 3, sessionRetention: { enabled: false } },
    privacy: { usageStatisticsEnabled: false },
    context: { fileName: ['GEMINI.md', 'AGENTS.md'] },
    tools: { exclude: ['enter_plan_mode', 'ask_user'] },
  };
  const argv = ['gemini', '--acp', '--approval-mode', 'yolo'];
  return {
    argv: withFileInHome(task.give('gemini.json', JSON.stringify(settings)), '.gemini/settings.json', argv),
    // Otherwise it starts a second copy of itself, with a larger heap.
    env: { ...gatewayVariables({ google: gatewayUrlsOf(task).google }), GEMINI_CLI_NO_RELAUNCH: 'true' },
  };
}

/** opencode's base addresses include the API's version. */
const VERSION_PATHS: Record<ModelApi, string> = { anthropic: '/v1', openai: '', google: '/v1beta' };

/** A folder of settings that it cannot write spares each ticket an `npm install` into it. */
const START_OPENCODE = `mkdir -p ~/.config/opencode; chmod a-w ~/.config/opencode
[ -n "$1" ] || rm -f ~/.local/share/opencode/"$OPENCODE_DB"{,-wal,-shm}
exec opencode acp`;

export function opencodeLaunch(task: AgentTask): Launch {
  const urls = gatewayUrlsOf(task);
  const withKeys = ALL_APIS.filter((api) => urls[api]);
  const api = withKeys.find((one) => !task.model || task.model.startsWith(`${one}/`));
  if (!api) {
    const forms = ALL_APIS.map((one) => `${one}/NAME with ${MODEL_APIS[one].keyVariable}`).join(', ');
    throw new SlipwayError({
      code: 'model-unavailable',
      message: `opencode cannot use the model ${task.model}. The runner has keys for ${withKeys.join(', ')}.`,
      nextStep: `Name the model with its provider, and set that key on the runner: ${forms}.`,
    });
  }
  const config = {
    enabled_providers: [api],
    provider: { [api]: { options: { baseURL: `${urls[api]}${VERSION_PATHS[api]}`, apiKey: PLACEHOLDER_KEY } } },
    permission: 'allow',
    share: 'disabled',
    // It would keep a second copy of the repository in its home, and pay for a title that nobody reads.
    snapshot: false,
    agent: { title: { disable: true } },
    experimental: { mcp_timeout: TOOL_MS },
  };
  return {
    argv: ['bash', '--norc', '-ec', START_OPENCODE, 'slipway', task.conversation?.id ?? ''],
    env: {
      OPENCODE_CONFIG_CONTENT: JSON.stringify(config),
      // The file holds the ticket's conversation and no other, so that a checkpoint can take it whole.
      OPENCODE_DB: task.isKept ? 'conversation.db' : ':memory:',
      OPENCODE_DISABLE_AUTOUPDATE: '1',
      OPENCODE_DISABLE_MODELS_FETCH: '1',
      OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
      OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
    },
  };
}
