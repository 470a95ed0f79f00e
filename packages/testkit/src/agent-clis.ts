import { existsSync, mkdirSync, readdirSync, realpathSync, renameSync, symlinkSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import type { AgentName } from '@slipway/contract/agent-choice';

const PLATFORM = `${process.platform}-${process.arch}`;

const packageFolder = (name: string): string =>
  realpathSync(fileURLToPath(new URL(`../node_modules/${name}`, import.meta.url)));

/** The wrappers' install scripts, which would link the binary, are switched off. */
const platformFolder = (wrapper: string, name: string): string =>
  path.dirname(createRequire(path.join(packageFolder(wrapper), 'package.json')).resolve(`${name}/package.json`));

export const claudeCodeFolder = (): string =>
  platformFolder('@anthropic-ai/claude-code', `@anthropic-ai/claude-code-${PLATFORM}`);

function codexFolder(): string {
  const vendor = path.join(platformFolder('@openai/codex', `@openai/codex-${PLATFORM}`), 'vendor');
  return path.join(vendor, ...readdirSync(vendor), 'bin');
}

/** Its package has no file called `gemini`, so this links one, as `npm install -g` does. */
function geminiFolder(): string {
  const folder = path.join(packageFolder('@google/gemini-cli'), 'bin');
  const link = path.join(folder, 'gemini');
  if (!existsSync(link)) {
    mkdirSync(folder, { recursive: true });
    symlinkSync('../bundle/gemini.js', `${link}.${process.pid}`);
    renameSync(`${link}.${process.pid}`, link);
  }
  return folder;
}

/** A folder for PATH that holds an agent's real CLI, and no other agent. */
export const agentFolder = (name: AgentName): string =>
  ({
    'claude-code': claudeCodeFolder,
    codex: codexFolder,
    opencode: () => path.join(platformFolder('opencode-ai', `opencode-${PLATFORM}`), 'bin'),
    gemini: geminiFolder,
  })[name]();

/** A made-up ChatGPT login: its access token, and the `auth.json` in which Codex would keep it. */
export function chatgptLogin(expiresAt: number): { token: string; file: string } {
  const account = { chatgpt_account_id: 'fake-account', chatgpt_plan_type: 'plus' };
  const claims = { exp: Math.floor(expiresAt / 1000), 'https://api.openai.com/auth': account };
  const parts = [{ alg: 'none' }, claims, 'fake'].map((part) =>
    Buffer.from(JSON.stringify(part)).toString('base64url'),
  );
  const token = parts.join('.');
  const tokens = { id_token: token, access_token: token, refresh_token: 'fake-renewal', account_id: 'fake-account' };
  return { token, file: JSON.stringify({ OPENAI_API_KEY: null, tokens }) };
}
