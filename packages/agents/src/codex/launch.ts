import type { AgentTask } from '../agent.ts';
import { CHATGPT_API } from '../credentials.ts';
import { withFileInHome, type Launch } from '../json-rpc.ts';

/** These leave the sandbox, wait for a person, or go on after the answer, when the agent is ended. */
const UNFIT_FEATURES = ['plugins', 'apps', 'goals', 'daemon_auto_start', 'daemon_updates'];
/** Fetching and pushing can take far longer than the minute that Codex allows a tool. */
const TOOL_SECONDS = 3600;

/** A JSON string is a TOML string. */
const quoted = JSON.stringify;

function configFor({ access, toolsUrl }: AgentTask): string {
  const baseUrl = access.kind === 'login' ? access.login.baseUrl : (access.urls.openai ?? '');
  return [
    'model_provider = "slipway"',
    // The sandbox is the boundary, and nobody is there to approve a call.
    'approval_policy = "never"',
    'sandbox_mode = "danger-full-access"',
    // A login shell would replace the PATH that holds the machine's toolchains.
    'allow_login_shell = false',
    'check_for_update_on_startup = false',
    'project_doc_fallback_filenames = ["CLAUDE.md"]',
    ...(baseUrl === CHATGPT_API ? [] : [`chatgpt_base_url = ${quoted(baseUrl)}`]),
    'analytics.enabled = false',
    ...UNFIT_FEATURES.map((name) => `features.${name} = false`),
    '[model_providers.slipway]',
    'name = "Slipway"',
    `base_url = ${quoted(baseUrl)}`,
    'wire_api = "responses"',
    `requires_openai_auth = ${access.kind === 'login'}`,
    'request_max_retries = 3',
    'stream_max_retries = 3',
    '[mcp_servers.slipway]',
    `url = ${quoted(toolsUrl)}`,
    'required = true',
    `tool_timeout_sec = ${TOOL_SECONDS}`,
  ].join('\n');
}

export const launchFor = (task: AgentTask): Launch => ({
  argv: withFileInHome(task.give('codex.toml', configFor(task)), '.codex/config.toml', ['codex', 'app-server']),
  env: {},
});
