import { homedir } from 'node:os';
import path from 'node:path';

/** The folder that holds all of Slipway's state on this machine. */
export function slipwayHome(env: NodeJS.ProcessEnv = process.env): string {
  const dataFolder = env.XDG_DATA_HOME || path.join(homedir(), '.local', 'share');
  return path.resolve(env.SLIPWAY_HOME || path.join(dataFolder, 'slipway'));
}
