import { existsSync } from 'node:fs';
import { join } from 'node:path';

/**
 * The folder of real webhook payloads and exports beside the checkout, with one subfolder for each service. They are
 * other people's files and not part of the project, so it is undefined on most machines.
 */
export function findSamples(): string | undefined {
  const folder = join(import.meta.dirname, '../../../../shared/samples');
  return existsSync(folder) ? folder : undefined;
}
