import type { LiveUpdate } from '@slipway/contract/api/live';
import { MEBIBYTE } from '@slipway/contract/limits';
import type { FastifyInstance } from 'fastify';
import { endWhenSignedOut } from '../auth/streams.ts';
import type { Context } from '../context.ts';

export function registerLiveRoute(api: FastifyInstance, context: Context): void {
  const schema = { summary: 'Follow server-sent events that say what to read again', produces: ['text/event-stream'] };

  api.get(
    '/live',
    { sse: 'only', exposeHeadRoute: false, config: { access: 'viewer' }, schema },
    async (request, { sse, raw }) => {
      const send = (updates: LiveUpdate[]): void => {
        // A client that has stopped reading is dropped. When it comes back, `ready` makes it read everything again.
        if (raw.writableLength > MEBIBYTE) raw.destroy();
        else raw.write(updates.map((update) => `data: ${JSON.stringify(update)}\n\n`).join(''));
      };
      if (raw.destroyed) return;
      endWhenSignedOut(context, request, { sse });
      sse.keepAlive();
      sse.sendHeaders();
      sse.onClose(context.live.subscribe(send));
      send([{ type: 'ready' }]);
    },
  );
}
