export const LOOPBACK = '127.0.0.1';
export const DEFAULT_PORT = 4870;
export const DEFAULT_SLOTS = 4;

export const logsToStderr = (): boolean => process.env.SLIPWAY_LOG_TO === 'stderr';

const STOP_LIMIT_MS = 30_000;

/** Resolves at Ctrl-C or the like. Repeats are ignored, because npm passes on a signal that this process also got. */
export function stopSignal(): Promise<NodeJS.Signals> {
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
      process.on(signal, () => {
        setTimeout(() => process.exit(1), STOP_LIMIT_MS);
        resolve(signal);
      });
    }
  });
}
