import { API_PREFIX } from '@slipway/contract/client';
import { SlipwayError } from '@slipway/contract/errors';
import { imageTypeOf } from '@slipway/contract/image-type';
import type { Lease } from '@slipway/contract/runner-protocol';
import type { Transaction } from '@slipway/store/database';
import type { FastifyInstance } from 'fastify';
import { z } from 'zod';
import type { Context } from '../context.ts';
import { findTicketId } from '../tickets/view.ts';
import { withLease } from './with-lease.ts';

export const screenshotUrl = (key: string, name: string): string =>
  `${API_PREFIX}/tickets/${encodeURIComponent(key)}/screenshots/${name}`;

/** They replace the ticket's earlier ones. */
export function saveScreenshots(
  context: Context,
  runnerId: string,
  { screenshots, ...lease }: Lease & { screenshots: { name: string; content: string }[] },
): Promise<void> {
  return withLease(context, runnerId, lease, async ({ tx, ticket: { id: ticketId } }) => {
    const data = screenshots.map(({ name, content }) => ({ ticketId, name, content: Buffer.from(content, 'base64') }));
    await tx.screenshot.deleteMany({ where: { ticketId } });
    await tx.screenshot.createMany({ data, skipDuplicates: true });
  });
}

export async function forgetScreenshots(tx: Transaction, ticketId: number): Promise<void> {
  await tx.screenshot.deleteMany({ where: { ticketId } });
  await tx.$executeRaw`
    UPDATE "Dossier" SET evidence = jsonb_set(evidence, '{screenshots}', '[]') WHERE "ticketId" = ${ticketId}`;
}

export function registerScreenshotRoute(api: FastifyInstance, context: Context): void {
  const params = z.object({ key: z.string().max(64), name: z.string().max(100) });
  const schema = { summary: 'Read a screenshot', params, produces: ['image/png', 'image/jpeg', 'image/webp'] };

  api.get<{ Params: z.infer<typeof params> }>(
    '/tickets/:key/screenshots/:name',
    { exposeHeadRoute: false, config: { access: 'viewer' }, schema },
    async ({ params: { key, name } }, reply) => {
      const ticketId = await findTicketId(context, key);
      const row = await context.db.screenshot.findUnique({ where: { ticketId_name: { ticketId, name } } });
      const image = row && imageTypeOf(row.content);
      if (!image) {
        const nextStep = `See its screenshots with \`slipway ticket evidence ${key}\`.`;
        throw new SlipwayError({ code: 'unknown-screenshot', message: `${key} has no screenshot ${name}.`, nextStep });
      }
      // An agent made these bytes, so a browser may do nothing with them but draw them.
      return reply
        .type(image.type)
        .header('content-security-policy', "default-src 'none'; sandbox")
        .send(Buffer.from(row.content));
    },
  );
}
