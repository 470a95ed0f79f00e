import { MODEL_APIS } from '@slipway/agents/model-apis';
import { isSettingsVariable } from '@slipway/sandbox/machine/machine-settings';
import { isManagerVariable } from '@slipway/sandbox/machine/toolchains';

const OTHERS = /^(ANTHROPIC_\w+|CLAUDE_CODE_OAUTH_TOKEN|CLAUDE_CONFIG_DIR|CODEX_HOME|GNUPGHOME)$|_proxy$/i;

/** Whether runs depend on this variable of the machine, for a model, a proxy, a registry, a toolchain or signing. */
export const isMachineVariable = (name: string): boolean =>
  OTHERS.test(name) ||
  Object.values(MODEL_APIS).some(({ keyVariable, urlVariable }) => name === keyVariable || name === urlVariable) ||
  isSettingsVariable(name) ||
  isManagerVariable(name);
