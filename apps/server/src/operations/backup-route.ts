import { randomUUID } from 'node:crypto';
import { mkdir, open, rm } from 'node:fs/promises';
import path from 'node:path';
import { Writable } from 'node:stream';
import type { FastifyInstance } from 'fastify';
import type { Context } from '../context.ts';
import { writeBackup } from './backup-file.ts';

export function registerBackupRoute(api: FastifyInstance, { db, store, home }: Context): void {
  const schema = { summary: 'Download a backup of the database, without its key', produces: ['application/gzip'] };

  api.get('/backup', { exposeHeadRoute: false, config: { access: 'admin' }, schema }, async ({ actor, ip }, reply) => {
    const entry = { at: new Date(), actorId: actor.id, actor: actor.name, action: 'GET /backup', address: ip };
    await db.auditEntry.createMany({ data: { ...entry, details: {}, status: 200 } });

    // By way of the disk, or a slow client would hold up the embedded database. With no name, a crash leaves nothing.
    const name = path.join(home, 'server', `backup-${randomUUID()}`);
    await mkdir(path.dirname(name), { recursive: true, mode: 0o700 });
    const spool = await open(name, 'wx+', 0o600);
    try {
      await rm(name);
      const append = new Writable({
        write: (chunk: Buffer, _, done) => void spool.appendFile(chunk).then(() => done(), done),
      });
      await writeBackup(store.pool, append);
    } catch (error) {
      await spool.close();
      throw error;
    }
    return reply.type('application/gzip').send(spool.createReadStream({ start: 0 }));
  });
}
