import { freePort } from './services.ts';
import { startListening, type CliOptions } from './slipway.ts';

/** Runs the built `slipway serve`. Give it the same `port` to start it again where its runners look for it. */
export async function startServe({ port: given, ...options }: CliOptions & { port?: number } = {}) {
  const port = given ?? (await freePort());
  return { ...(await startListening(['serve', '--port', String(port)], options)), port };
}
