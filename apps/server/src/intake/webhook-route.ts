import { createHash } from 'node:crypto';
import { webhookFormats } from '@slipway/connectors/trackers/formats';
import type { Headers, WebhookFormat } from '@slipway/connectors/trackers/tracker';
import { API_PREFIX } from '@slipway/contract/client';
import { SlipwayError } from '@slipway/contract/errors';
import { limits, MEBIBYTE } from '@slipway/contract/limits';
import type { TrackerKind } from '@slipway/contract/tracker-names';
import type { FastifyError, FastifyInstance } from 'fastify';
import type { Context } from '../context.ts';
import { handleError } from '../http/errors.ts';
import { createInbox } from './inbox.ts';
import { readPayload } from './payload.ts';

export const WEBHOOK_PATH = `${API_PREFIX}/webhooks`;

/** Updates between servers can be lost, so a replaced secret is forgotten after this at the latest. */
const REMEMBERED_MS = 1000;
const REFUSAL_NOTED_EVERY_MS = 10_000;

interface Receiver {
  kind: TrackerKind;
  secret: string;
  readAt: number;
  refusedAt: Date | null;
}

const refusal = (code: string, message: string, nextStep: string) => new SlipwayError({ code, message, nextStep });
const unknownWebhook = () =>
  refusal('unknown-tracker', 'No tracker has this address.', 'See the addresses with `slipway tracker list`.');
const unsigned = () =>
  refusal(
    'unauthorized',
    "The signature is missing, too old, or not made with this tracker's secret.",
    'Give the sender and Slipway the same secret.',
  );
const tooLarge = () =>
  refusal('request-too-large', 'The webhook is too large.', `Keep it under ${limits.webhookBytes / MEBIBYTE} MiB.`);

function identityOf({ idHeaders }: WebhookFormat, headers: Headers, payload: string): string {
  const id = idHeaders.map((name) => headers[name]).find(Boolean);
  return typeof id === 'string' && id.length <= 100
    ? id
    : createHash('sha256')
        .update(String(id ?? payload))
        .digest('base64url');
}

const eventOf = ({ eventHeader }: WebhookFormat, headers: Headers, payload: string): string =>
  String(
    (eventHeader && headers[eventHeader]) ?? /"webhookEvent"\s*:\s*"([\w:]+)"/.exec(payload)?.[1] ?? 'issue',
  ).slice(0, 100);

/** Outside the API's guards: its signature is all that a webhook has, whatever name a tunnel gives the server. */
export async function registerWebhookRoute(app: FastifyInstance, context: Context): Promise<void> {
  const { db, vault, live, background } = context;
  const store = createInbox(context);
  const receivers = new Map<string, Receiver>();

  async function readReceiver(id: string): Promise<Receiver> {
    const row = await db.tracker.findFirst({ where: { id, project: { isRemoved: false } } });
    receivers.delete(id);
    if (!row) throw unknownWebhook();
    const secret = vault.unseal(row.sealedSecret, "a webhook's secret");
    const receiver = { kind: row.kind, secret, readAt: Date.now(), refusedAt: row.refusedAt };
    receivers.set(id, receiver);
    return receiver;
  }

  /** Strangers may not fill the log, so only the time is kept. */
  function noteRefusal(id: string, receiver: Receiver): void {
    if (Date.now() - Number(receiver.refusedAt) < REFUSAL_NOTED_EVERY_MS) return;
    const refusedAt = (receiver.refusedAt = new Date());
    background.start('note a refused webhook', async () => {
      await db.tracker.updateMany({ where: { id }, data: { refusedAt } });
      live.publish({ type: 'trackers' });
    });
  }

  async function verify(id: string, body: Buffer, headers: Headers): Promise<{ kind: TrackerKind; payload: string }> {
    const check = ({ kind, secret }: Receiver) => webhookFormats[kind].verify(body, headers, secret);
    const known = receivers.get(id);
    const quick = known && Date.now() - known.readAt < REMEMBERED_MS ? check(known) : undefined;
    if (known && quick !== undefined) return { kind: known.kind, payload: quick };
    // The secret may be new.
    const receiver = await readReceiver(id);
    const payload = check(receiver);
    if (payload !== undefined) return { kind: receiver.kind, payload };
    noteRefusal(id, receiver);
    throw unsigned();
  }

  await app.register((raw, _, done) => {
    raw.removeAllContentTypeParsers();
    raw.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, parsed) => parsed(null, body));
    raw.setErrorHandler((error: FastifyError, request, reply) =>
      handleError(error.statusCode === 413 ? tooLarge() : error, request, reply),
    );
    raw.post<{ Params: { id: string }; Body: Buffer | undefined }>(
      `${WEBHOOK_PATH}/:id`,
      { schema: { hide: true }, bodyLimit: limits.webhookBytes, config: { access: 'anyone' } },
      async ({ params: { id: trackerId }, body = Buffer.alloc(0), headers }) => {
        const { kind, payload } = await verify(trackerId, body, headers);
        const format = webhookFormats[kind];
        // A script's author reads the reply. The services would only take a refusal for an outage.
        if (kind === 'generic') readPayload(format, payload);
        const identity = identityOf(format, headers, payload);
        await store(trackerId, { identity, event: eventOf(format, headers, payload), payload }).catch(
          async (error: unknown) => {
            // The tracker may just have been disconnected.
            await readReceiver(trackerId);
            throw error;
          },
        );
        // Linear wants exactly 200.
        return { stored: true };
      },
    );
    done();
  });
}
