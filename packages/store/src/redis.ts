import { randomUUID } from 'node:crypto';
import { messageOf, SlipwayError } from '@slipway/contract/errors';
import { Redis } from 'ioredis';
import { checkUrl } from './postgres.ts';
import type { Bus, BusOptions } from './services.ts';

/** Redis drops a subscriber that falls 32 MB behind, so a longer message is stored, and only its key is published. */
const LONGEST_PUBLISHED = 512 * 1024;
const STORED_SECONDS = 60;
const STORED = '@';

/** Commands wait while Redis is away, as BullMQ needs. */
export async function connectRedis(url: string): Promise<Redis> {
  checkUrl('REDIS_URL', url, ['redis', 'rediss']);
  const redis = new Redis(url, {
    lazyConnect: true,
    maxRetriesPerRequest: null,
    keepAlive: 10_000,
    retryStrategy: (tries) => Math.min(100 * tries, 1000),
    // After a failover the old address may be a replica's.
    reconnectOnError: ({ message }) => message.startsWith('READONLY') && 2,
  });
  // Every runner's queue listens to this connection.
  redis.setMaxListeners(0);
  let failure: unknown;
  redis.on('error', (error) => (failure = error));
  try {
    await redis.connect();
    return redis;
  } catch (error) {
    redis.disconnect();
    throw new SlipwayError({
      code: 'redis-unusable',
      message: `Could not use the Redis in REDIS_URL: ${messageOf(failure ?? error) || 'the connection was refused'}.`,
      nextStep: 'Check that it is up, and that the URL has its address and password.',
    });
  }
}

export async function openRedisBus(
  redis: Redis,
  prefix: string,
  { serverId, seal, unseal, receive, onResume }: BusOptions,
  onError: (error: unknown) => void,
): Promise<Bus & { close(): void }> {
  const channelOf = (id: string | null): string => `${prefix}:bus:${id ?? 'all'}`;
  // A message that waited out an outage would arrive stale, so these two fail at once instead.
  const options = { enableOfflineQueue: false, maxRetriesPerRequest: 0, autoResubscribe: false };
  const [publisher, subscriber] = [redis.duplicate(options), redis.duplicate(options)];
  const both = [publisher, subscriber];
  const subscribe = () => subscriber.subscribe(channelOf(null), channelOf(serverId));
  const close = (): void => both.forEach((client) => client.disconnect());

  async function deliver(text: string): Promise<void> {
    const sealed = text.startsWith(STORED) ? await publisher.get(text.slice(STORED.length)) : text;
    if (sealed !== null) receive(JSON.parse(unseal(sealed)));
  }
  subscriber.on('message', (_channel, text) => void deliver(text).catch(onError));

  try {
    await Promise.all(both.map((client) => client.on('error', () => undefined).connect()));
    await subscribe();
  } catch (error) {
    close();
    throw error;
  }
  for (const client of both) {
    client.on('ready', () => {
      if (both.every(({ status }) => status === 'ready')) subscribe().then(onResume, onError);
    });
  }

  return {
    async send(to, message) {
      let text = seal(JSON.stringify(message));
      if (text.length > LONGEST_PUBLISHED) {
        const key = `${prefix}:message:${randomUUID()}`;
        await publisher.set(key, text, 'EX', STORED_SECONDS);
        text = STORED + key;
      }
      if ((await publisher.publish(channelOf(to), text)) === 0) throw new Error('No server is listening.');
    },
    close,
  };
}
