import path from 'node:path';

/** The folder that holds all of Slipway's state on this machine. */
export function slipwayHome(env: NodeJS.ProcessEnv = process.env): string {
  if (env.SLIPWAY_HOME) return path.resolve(env.SLIPWAY_HOME);
  // Loaded here, so that the guard's hook does not pay for it.
  const { homedir } = process.getBuiltinModule('node:os');
  return path.resolve(env.XDG_DATA_HOME || path.join(homedir(), '.local', 'share'), 'slipway');
}
