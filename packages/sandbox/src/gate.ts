import { SlipwayError } from '@slipway/contract/errors';
import { shellQuote } from '@slipway/system/shell';
import type { Variables } from './sandbox.ts';

export const sandboxFailed = (cause: string): SlipwayError =>
  new SlipwayError({
    code: 'sandbox-unavailable',
    message: `The sandbox could not start: ${cause}`,
    nextStep: 'Run `slipway doctor`, which names what is missing and how to get it.',
  });

/**
 * What the shell in a sandbox is sent, to become the command. So variables, which may be secrets, are on no command
 * line, and none of them can affect the programs that build the sandbox.
 */
export function gateCommand(argv: readonly string[], env: Variables): string {
  const variables = Object.entries(env).map(([name, value]) => shellQuote(`${name}=${value}`));
  const command = `export ${variables.join(' ')}; exec -- ${argv.map(shellQuote).join(' ')}`;
  if (command.includes('\0')) throw sandboxFailed('its command or a variable holds a NUL character.');
  return command;
}
