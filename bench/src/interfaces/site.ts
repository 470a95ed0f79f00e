import { EventEmitter, once } from 'node:events';
import { resolveSettings } from '@slipway/contract/resolve-settings';
import { startServe } from '@slipway/testkit/serve';
import { conversation, diffOf, PLAN } from '../busy-team/sample-work.ts';
import { stories } from '../busy-team/stories.ts';
import { repeat } from '../measure/time.ts';
import { connectSimulatedRunner, type SimulatedRun } from '../simulated/runner.ts';
import { textOf, USUAL } from './grow.ts';
import { PROJECT, SERVER_ENV, storyTools } from './models.ts';

/** Of the ticket that is opened. The scale multiplies each. */
const TICKET = { runs: 3, events: 2000, comments: 10, files: 20, screenshotBytes: 100_000 };
const WORKING = 5;
const PNG = Buffer.from('89504e470d0a1a0a', 'hex');

export type Site = Awaited<ReturnType<typeof openSite>>;

/** The built server on a grown home, with its runners online, some at work, and one ticket with a long history. */
export async function openSite(home: string, scale: number) {
  const server = await startServe({ home, env: SERVER_ENV });
  const { api, url } = server;
  const text = textOf(USUAL.bodyCharacters * scale);
  const paths = Array.from({ length: TICKET.files * scale }, (_, file) => `src/part-${file % 20}/file-${file}.ts`);
  const hunk = `@@ -0,0 +1,40 @@${"\n+export const total = sum(lines, { unit: 'cent' });".repeat(40)}`;
  const diff = diffOf(Object.fromEntries(paths.map((path) => [path, hunk])));
  const inBase64 = Buffer.from(diff.patch).toString('base64');
  const none = { count: 0, names: [] };
  const changed = { count: paths.length, names: paths };
  const kept = Array.from({ length: USUAL.worktrees / USUAL.runners }, () => ({
    ticket: 'SHOP-1',
    holds: [],
    dueAt: null,
  }));
  const swept = { removed: [], kept, unmanaged: [], warnings: [], bytesFreed: 0, ms: 0 };

  const claims = new EventEmitter<{ run: [SimulatedRun] }>();
  const nextRun = async (): Promise<SimulatedRun> =>
    (await once(claims, 'run', { signal: AbortSignal.timeout(60_000) }))[0] as SimulatedRun;
  const runners = await repeat(USUAL.runners * scale, (index) =>
    connectSimulatedRunner(
      {
        url,
        token: `runner-${index + 1}`,
        slots: 4,
        handlers: {
          readSettings: ({ project }) => resolveSettings({ project: project.settings }),
          steerRun: () => ({ delivered: true }),
          findMerged: () => [],
          readDiff: () => diff,
          readBundle: () => ({ head: diff.head, bundle: inBase64 }),
          readPatches: () => [{ name: 'work', base: 'b'.repeat(40), patch: inBase64 }],
          inspectWorktree: () => ({ holds: [], changed, untracked: none, branches: [], stashes: [], fingerprint: '' }),
          sweep: ({ dryRun }) => ({ ...swept, dryRun, trigger: 'request', startedAt: new Date().toISOString() }),
        },
      },
      (run) => void claims.emit('run', run),
    ),
  );

  const file = async (fields: object = {}): Promise<string> =>
    (await api('POST /tickets', { body: { project: PROJECT, title: 'Round tax', body: text, ...fields } })).key;
  const runAfter = async (cause: () => Promise<unknown>) => (await Promise.all([nextRun(), cause()]))[0];

  const first = await runAfter(file);
  const params = { key: first.assignment.ticket.key };
  await first.call('reportPlan', { ...first.lease, text: `${PLAN}\n`.repeat(scale), needsApproval: false });
  await stories.review(first, storyTools);
  const reply = () => api('POST /tickets/:key/reply', { params, body: { text: 'Go on.' } });
  await repeat(TICKET.runs * scale - 2, async () => stories.review(await runAfter(reply), storyTools));
  const comments = paths.slice(0, TICKET.comments * scale).map((path) => ({ path, line: 1, text: 'Name this.' }));
  const last = await runAfter(() => api('POST /tickets/:key/comments', { params, body: { comments } }));
  const events = Array.from({ length: 10 }, () => conversation.map((event) => ({ at: Date.now(), event }))).flat();
  await repeat((TICKET.events * scale) / events.length, (round) =>
    last.call('appendEvents', { ...last.lease, from: round * events.length, events }),
  );
  const content = Buffer.concat([PNG], TICKET.screenshotBytes * scale).toString('base64');
  await last.call('saveScreenshots', { ...last.lease, screenshots: [{ name: 'cart.png', content }] });
  await last.finish();
  await repeat(WORKING * scale, async () => stories.working(await runAfter(file), storyTools));

  return {
    ...server,
    scale,
    text,
    file,
    nextRun,
    runAfter,
    key: params.key,
    webhookUrl: (await api('GET /trackers', { query: { project: PROJECT } }))[0]?.webhookUrl ?? '',
    async close(): Promise<void> {
      for (const runner of runners) runner.close();
      await server.stop();
    },
  };
}
