import { existsSync } from 'node:fs';
import { open, rename, rm, stat } from 'node:fs/promises';
import path from 'node:path';
import { API_PREFIX } from '@slipway/contract/client';
import { messageOf, SlipwayError } from '@slipway/contract/errors';
import { slipwayHome } from '@slipway/system/home';
import type { Command } from 'commander';
import { api, findAddress, findLocalSlipway, type Address } from '../connection.ts';
import { download } from '../download.ts';
import { refuseNewerHome } from '../home-format.ts';
import { show } from '../output.ts';

const installation = () => ({ home: slipwayHome(), env: process.env });

export function addBackupCommands(program: Command): void {
  program
    .command('backup')
    .description("write the server's data to a file, whether or not it is up")
    .argument('<file>', 'a new file')
    .action(async (file: string) =>
      show(await backUp(path.resolve(file)), (made) =>
        [
          `Wrote ${made.rows} rows to ${made.file}.`,
          `The key is not in it. Keep a copy elsewhere: it has the fingerprint ${made.keyFingerprint}, and is the`,
          "server's SLIPWAY_KEY, or else the file server/key in its home.",
        ].join('\n'),
      ),
    );

  program
    .command('restore')
    .description('fill a new home, or the empty PostgreSQL database in DATABASE_URL, from a backup')
    .argument('<file>', 'a file that `slipway backup` wrote')
    .option('--key-file <file>', "the old server's key, if this home has none and SLIPWAY_KEY is not set")
    .action(async (file: string, { keyFile }: { keyFile?: string }) => {
      await refuseNewerHome();
      const { restoreBackup } = await import('@slipway/server/operations/backup');
      const rows = await restoreBackup(installation(), file, keyFile);
      const target = process.env.DATABASE_URL ? 'PostgreSQL' : slipwayHome();
      await show({ rows, target }, () => `Restored ${rows} rows into ${target}. Start Slipway on it to go on.`);
    });
}

/** The file gets its name only once it has been read back whole. */
async function backUp(file: string) {
  if (existsSync(file)) {
    const message = `${file} exists, and a backup replaces nothing.`;
    throw new SlipwayError({ code: 'file-exists', message, nextStep: 'Choose another name.' });
  }
  const draft = `${file}.${crypto.randomUUID().slice(0, 8)}.unfinished`;
  const handle = await open(draft, 'wx', 0o600).catch((cause: unknown) => {
    const message = `Cannot write to ${path.dirname(file)}: ${messageOf(cause)}.`;
    throw new SlipwayError({ code: 'unwritable-file', message, nextStep: 'Choose a folder that you can write.' });
  });
  try {
    const destination = handle.createWriteStream({ flush: true });
    const server = await findServer();
    if (server) await download(server, `${API_PREFIX}/backup`, destination);
    else await (await import('@slipway/server/operations/backup')).backUpDirectly(installation(), destination);
    const { verifyBackup } = await import('@slipway/server/operations/backup-file');
    const { rows, keyFingerprint } = await verifyBackup(draft);
    await rename(draft, file);
    return { file, rows, bytes: (await stat(file)).size, keyFingerprint };
  } finally {
    await rm(draft, { force: true });
  }
}

/** Undefined where the database can be read directly. */
async function findServer(): Promise<Address | undefined> {
  if (!process.env.SLIPWAY_URL) {
    await refuseNewerHome();
    const local = await findLocalSlipway();
    const hasData = process.env.DATABASE_URL || existsSync(path.join(slipwayHome(), 'server'));
    if (local || hasData) return local;
  }
  // This says why, if the server cannot be reached.
  await api('GET /session');
  return findAddress();
}
