// The baseline for webhooks: a Fastify route that does one insert, in the store that the environment names.
import { randomUUID } from 'node:crypto';
import { openConfiguredStore } from '@slipway/server/operations/open-store';
import { fastify } from 'fastify';

const app = fastify();
const store = await openConfiguredStore(String(process.env.SLIPWAY_HOME), process.env, app.log, () =>
  Promise.resolve(),
);
await store.db.$executeRaw`CREATE TABLE bare (id text PRIMARY KEY, payload text)`;

app.addContentTypeParser('application/json', { parseAs: 'string' }, (_, body, done) => done(null, body));
app.post('/', async ({ body }) => ({
  stored: await store.db.$executeRaw`INSERT INTO bare VALUES (${randomUUID()}, ${body})`,
}));
console.log(await app.listen({ host: '127.0.0.1', port: 0 }));
process.once('SIGTERM', () => void store.close().then(() => process.exit()));
