import { rm } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { hasCode, messageOf, SlipwayError } from '@slipway/contract/errors';
import { startServer } from '@slipway/server/server';
import { readTextIfExists, writePrivateFile } from '@slipway/system/files';
import { slipwayHome } from '@slipway/system/home';
import { clientFile, type Address } from '../connection.ts';
import { enterHome } from '../home-format.ts';
import { createLogger, logFile } from './log-file.ts';
import { forkRunner, superviseRunner } from './supervise-runner.ts';

export interface HostOptions {
  host: string;
  port: number;
  /** Without slots there is no runner. */
  slots?: number;
}

export interface Host {
  address: Address;
  close(): Promise<void>;
}

/** Starts a server in this process and its runner in another. client.json appears once both take work. */
export async function startHost({ host, port, slots }: HostOptions): Promise<Host> {
  const home = slipwayHome();
  const webRoot = fileURLToPath(new URL('./web', import.meta.url));
  const env = slots === undefined ? process.env : withoutLoneServiceUrl(process.env);
  const logger = await prepareHome(home);
  // It loads while the database starts.
  const forked = slots === undefined ? undefined : forkRunner(home);
  const server = await startServer({ home, host, port, webRoot, logger, env }).catch((error: unknown) => {
    forked?.child.kill();
    throw error;
  });
  const address = { url: server.url, token: server.adminToken };
  const addressText = `${JSON.stringify(address)}\n`;
  let runner: Awaited<ReturnType<typeof superviseRunner>> | undefined;
  const close = async (): Promise<void> => {
    // Another server in this home may have written its own since.
    if ((await readTextIfExists(clientFile())) === addressText) await rm(clientFile(), { force: true });
    if (runner) await runner.close();
    else forked?.child.kill();
    await server.close();
  };
  try {
    // One left by a crash would let clients in before the runner is there.
    await rm(clientFile(), { force: true });
    if (forked && slots !== undefined)
      runner = await superviseRunner(forked, { home, url: server.url, token: server.localRunnerToken, slots });
    await writePrivateFile(clientFile(), addressText);
  } catch (error) {
    await close();
    throw error;
  }
  return { address, close };
}

/** On a developer's machine, one of the two without the other is there for some other program. */
function withoutLoneServiceUrl(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return env.DATABASE_URL && env.REDIS_URL ? env : { ...env, DATABASE_URL: undefined, REDIS_URL: undefined };
}

/** Returns the server's logger. */
async function prepareHome(home: string) {
  try {
    await enterHome();
    return createLogger(logFile(home, 'server'));
  } catch (cause) {
    if (!hasCode(cause, 'EACCES', 'EROFS', 'ENOTDIR', 'EEXIST')) throw cause;
    const message = `Slipway cannot keep its state in ${home}: ${messageOf(cause)}.`;
    const nextStep = 'Set SLIPWAY_HOME to a folder that you can write.';
    throw new SlipwayError({ code: 'home-unusable', message, nextStep }, { cause });
  }
}
