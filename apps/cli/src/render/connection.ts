import type { ConnectionCheck, ConnectionTest } from '@slipway/contract/api/projects';
import { paint, show } from '../output.ts';

function renderCheck({ name, required, problem }: ConnectionCheck): string {
  if (!problem) return `${paint('green', 'ok')}       ${name}`;
  const verdict = required ? `${paint('red', 'failed')}   ` : `${paint('yellow', 'optional')} `;
  return [verdict + name, problem.message, problem.nextStep].join(`\n${' '.repeat(9)}`);
}

/** The command exits with 1 if a required check failed. */
export async function showConnectionTest(test: ConnectionTest): Promise<void> {
  await show(test, ({ checks }) => checks.map(renderCheck).join('\n'));
  if (!test.ok) process.exitCode = 1;
}
