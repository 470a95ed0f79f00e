import { writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Credentials } from '@slipway/agents/credentials';
import { withFileInHome } from '@slipway/agents/json-rpc';
import { gatewayUrlsAt, gatewayVariables, PLACEHOLDER_KEY } from '@slipway/agents/model-apis';
import { SlipwayError } from '@slipway/contract/errors';
import { hostAndPortOf } from '@slipway/project/door/network-rules';
import { PERSONAL_FOLDER } from '@slipway/project/surroundings';
import type { Variables } from '@slipway/sandbox/sandbox';
import { partsOf } from '@slipway/worktree/layout';
import type { Worktree } from '@slipway/worktree/worktree';

export interface Launch {
  argv: string[];
  env: Variables;
  /** With the person's own login, an agent talks to its vendor itself. */
  directHosts: string[];
}

const rulesFor = ({
  record,
}: Worktree): string => `You work in a sandbox, in a repository of your own, on ${record.branch}.
Commit your work there. The sandbox cannot reach the code host: the person pushes with \`slipway guard push ${record.key}\`.
`;

/** A home that is new each time would otherwise ask for a theme, and whether to use the stand-in for the key. */
const CLAUDE_STATE = JSON.stringify({
  hasCompletedOnboarding: true,
  customApiKeyResponses: { approved: [PLACEHOLDER_KEY] },
});
const UNLESS_PRESENT = '[ -e ~/.claude.json ] || printf %s "$0" > ~/.claude.json; exec "$@"';

const codexConfig = (url: string): string => `model_provider = "slipway"
# Its own sandbox cannot start inside this one.
sandbox_mode = "danger-full-access"
allow_login_shell = false
check_for_update_on_startup = false
analytics.enabled = false
${['plugins', 'apps', 'daemon_auto_start', 'daemon_updates'].map((name) => `features.${name} = false`).join('\n')}
[model_providers.slipway]
name = "Slipway"
base_url = ${JSON.stringify(url)}
wire_api = "responses"
`;

export function checkCanSignIn([program = '']: readonly string[], { keys, logins }: Credentials): void {
  const login = logins['claude-code'];
  const name = path.basename(program);
  const needs =
    name === 'codex' && !keys.openai
      ? 'Codex needs OPENAI_API_KEY'
      : name === 'claude' && !keys.anthropic && (!login || (login.expiresAt ?? Infinity) < Date.now())
        ? 'Claude Code needs ANTHROPIC_API_KEY, or a login that has not expired'
        : undefined;
  if (!needs) return;
  const nextStep = `Set that or sign in, or run ${name} with its own settings by adding \`--no-sandbox\`.`;
  throw new SlipwayError({ code: 'agent-signed-out', message: `In the sandbox, ${needs}.`, nextStep });
}

/** Any command gets the gateway. The two agents also get what they need of a home, and nothing of the person's own. */
export function launchFor(
  worktree: Worktree,
  command: readonly string[],
  { keys, logins }: Credentials,
  doorUrl: string,
): Launch {
  const { active } = worktree;
  const [program = '', ...args] = command;
  const urls = gatewayUrlsAt(doorUrl, keys);
  const env = gatewayVariables(urls);
  const withFile = (name: string, content: string, argv: readonly string[]): string[] => {
    writeFileSync(path.join(partsOf(active.folder).given, path.basename(name)), content);
    return withFileInHome(path.join(active.inside.given, path.basename(name)), name, argv);
  };

  if (path.basename(program) === 'codex') {
    const withRules = withFile('.codex/AGENTS.md', rulesFor(worktree), command);
    return { argv: withFile('.codex/config.toml', codexConfig(urls.openai ?? ''), withRules), env, directHosts: [] };
  }
  if (path.basename(program) !== 'claude') return { argv: [...command], env, directHosts: [] };

  const login = logins['claude-code'];
  const address = { ANTHROPIC_BASE_URL: login?.baseUrl ?? urls.anthropic ?? '' };
  const own = [
    // A repository's settings may not send the agent, and so perhaps the person's login, to another address.
    `--settings=${JSON.stringify({ env: address })}`,
    ...(active.surroundings.personal.length > 0 ? [`--add-dir=${PERSONAL_FOLDER}`] : []),
  ];
  const argv = ['bash', '--norc', '-c', UNLESS_PRESENT, CLAUDE_STATE, program, ...own, ...args];
  return {
    argv: withFile('.claude/rules/slipway.md', rulesFor(worktree), argv),
    env: {
      ...env,
      ...address,
      ...(login && { CLAUDE_CODE_OAUTH_TOKEN: login.token }),
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: '1',
      DISABLE_AUTOUPDATER: '1',
    },
    directHosts: login ? [hostAndPortOf(login.baseUrl)] : [],
  };
}
