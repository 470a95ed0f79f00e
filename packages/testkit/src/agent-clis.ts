import { realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';

/** A folder for PATH that holds the real Claude Code CLI as `claude`, and no other program. */
export function claudeCodeFolder(): string {
  const wrapper = realpathSync(createRequire(import.meta.url).resolve('@anthropic-ai/claude-code/package.json'));
  // The wrapper's install script, which would link the binary, is switched off.
  const platformPackage = `@anthropic-ai/claude-code-${process.platform}-${process.arch}`;
  return path.dirname(createRequire(wrapper).resolve(`${platformPackage}/package.json`));
}
