import { API_PREFIX } from '@slipway/contract/client';
import { repeat } from '../measure/time.ts';
import { sampleOf, type Probe } from './gaps.ts';
import { PROJECT, TRACKER } from './models.ts';
import type { Site } from './site.ts';

const TRACKER_PATH = `/projects/${PROJECT}/trackers/${TRACKER.kind}`;

/** KEY is the ticket with a long history. */
const READS = [
  ...['/session', '/sign-in-methods', '/people', '/invitations', '/tokens', '/usage'],
  ...['/audit', '/audit?person=person-1&limit=20'],
  ...['/projects', `/projects/${PROJECT}`, `/projects/${PROJECT}/settings`],
  ...[
    '',
    '?limit=1000',
    '?state=in_review&limit=20&bodies=false',
    '?state=queued&limit=20&bodies=false',
    '?state=merged&order=changed&limit=20&bodies=false',
  ]
    .concat(['q=webhook+retry', 'q=nowhere'].map((filter) => `?${filter}&limit=20&bodies=false`))
    .map((query) => `/tickets${query}`),
  ...['project=project-1', 'owner=person-1', 'runner=runner-1', 'priority=urgent', 'campaign=campaign-5'].map(
    (filter) => `/tickets?${filter}&limit=20&bodies=false`,
  ),
  ...['', '?q=nowhere', '?project=project-1', '?owner=person-1'].map((query) => `/ticket-counts${query}`),
  ...['', '/history', '/transcript', '/transcript/matches?q=nowhere', '/diff', '/bundle', '/neighbours', '/plan']
    .concat('/evidence', '/comments', '/screenshots/cart.png')
    .map((part) => `/tickets/KEY${part}`),
  ...['/campaigns', '/campaigns/checkout', '/ticket-titles?limit=1000', `/export?project=${PROJECT}`],
  ...['/runners', '/runners/runner-1/runs', '/slot-use', '/slot-use?hours=168'],
  ...['/worktrees', '/worktrees?due=true', '/worktrees/KEY/loss', '/worktrees/KEY/patches', '/archives'],
  ...['/sweeps', '/sweeps?runner=runner-1&eventful=true'],
  ...['/storage', '/storage/history', '/storage/history?runner=runner-1'],
  ...['/trackers', `${TRACKER_PATH}/deliveries`, `${TRACKER_PATH}/deliveries/1`],
  ...['/destinations', '/destinations/status/notifications'],
];

const EXCUSED: Record<string, string> = {
  '/live': 'It never ends. Each page of the dashboard is timed with it open.',
  '/backup': 'It returns the whole database.',
};

async function read({ url, token, key }: Site, address: string): Promise<string> {
  const headers = { authorization: `Bearer ${token}` };
  const response = await fetch(url + API_PREFIX + address.replace('KEY', key), { headers });
  const text = await response.text();
  if (!response.ok) throw new Error(text);
  return text;
}

/** So that no new route goes untimed. */
export async function checkEveryReadIsTimed(site: Site): Promise<void> {
  const { paths } = JSON.parse(await read(site, '/openapi.json')) as { paths: Record<string, { get?: object }> };
  const missing = Object.entries(paths)
    .flatMap(([path, { get }]) => (get ? path.replace(API_PREFIX, '') : []))
    .filter((path) => {
      const pattern = new RegExp(`^${path.replace(/\{\w+\}/g, '[^/]+')}(\\?|$)`);
      return !(path in EXCUSED) && !READS.some((address) => pattern.test(address));
    });
  if (missing.length > 0) throw new Error(`Neither timed nor excused: ${missing.join(', ')}`);
}

export const readProbes = Object.fromEntries(
  READS.map((address): [string, Probe<Site>] => [`\`GET ${address}\``, (site) => sampleOf(() => read(site, address))]),
);

const WAITS = { runnerLabels: ['windows'] };

/** Times an action on a ticket that has just been filed. */
const onTicket =
  (fields: object, act: (site: Site, params: { key: string }) => Promise<unknown>): Probe<Site> =>
  async (site) => {
    const key = await site.file(fields);
    return sampleOf(() => act(site, { key }));
  };
const inBacklog = (act: Parameters<typeof onTicket>[1]) => onTicket({ ...WAITS, backlog: true }, act);
const timed =
  (act: (site: Site, round: number) => Promise<unknown>): Probe<Site> =>
  (site, round) =>
    sampleOf(() => act(site, round));

const untilClaimed =
  (cause: (site: Site) => Promise<unknown>): Probe<Site> =>
  async (site) => {
    const claimed = site.runAfter(() => cause(site));
    const sample = await sampleOf(() => claimed.then(() => null));
    await (await claimed).finish();
    return sample;
  };

export const writeProbes: Record<string, Probe<Site>> = {
  'File a ticket in the backlog': timed(({ file }) => file({ backlog: true })),
  'File a ticket in a campaign': timed(({ file }) => file({ backlog: true, campaign: 'checkout' })),
  'File a ticket, until it is on a runner': untilClaimed(({ file }) => file()),
  'File a ticket with paths, until it is on a runner': untilClaimed(({ file }) =>
    file({ paths: [`src/${performance.now()}`] }),
  ),
  'Reply, until the ticket is on a runner': untilClaimed(({ api, key }) =>
    api('POST /tickets/:key/reply', { params: { key }, body: { text: 'Once more.' } }),
  ),
  'Start a ticket': inBacklog(({ api }, params) => api('POST /tickets/:key/start', { params })),
  'Cancel a ticket': onTicket(WAITS, ({ api }, params) => api('POST /tickets/:key/cancel', { params })),
  'Decline a ticket': inBacklog(({ api }, params) => api('POST /tickets/:key/decline', { params })),
  'Delete a ticket': inBacklog(({ api }, params) => api('DELETE /tickets/:key', { params })),
  "Edit a ticket's paths": inBacklog(({ api }, params) =>
    api('PATCH /tickets/:key/paths', { params, body: { paths: ['src/cart'] } }),
  ),
  'Block a ticket': inBacklog(({ api, key }, params) =>
    api('POST /tickets/:key/blockers', { params, body: { keys: [key] } }),
  ),
  "Edit a project's settings": timed(({ api }, round) =>
    api('PATCH /projects/:name', { params: { name: PROJECT }, body: { settings: { retention: `${round + 1}d` } } }),
  ),
  'Pause or resume a runner': timed(({ api }, round) =>
    api('PUT /runners/:name/mode', { params: { name: 'runner-9' }, body: { mode: round % 2 ? 'paused' : 'active' } }),
  ),
  'Create a campaign': timed(({ api }, round) =>
    api('POST /campaigns', { body: { project: PROJECT, title: `Round ${round}` } }),
  ),
  'Preview a sweep': timed(({ api }) => api('POST /sweeps', { body: { dryRun: true } })),
};

/** These take ten times the input too. */
export const bulkProbes: Record<string, Probe<Site>> = {
  async 'Assign 5 or 50 tickets, as the board does'({ api, file, scale }) {
    const keys = await repeat(5 * scale, () => file({ ...WAITS, backlog: true }));
    return sampleOf(() =>
      repeat(keys.length, async (index) => {
        const params = { key: keys[index] as string };
        return (await api('POST /tickets/:key/assign', { params, body: { runner: 'runner-1' } })).state;
      }),
    );
  },
  'Import 100 or 1,000 rows': ({ api, scale }, round) => {
    const rows = Array.from({ length: 100 * scale }, (_, row) => `OLD-${round}-${row},Row ${row},From a file`);
    const text = ['Key,Title,Description', ...rows].join('\n');
    return sampleOf(() => api('POST /imports', { body: { project: 'project-2', text } }));
  },
};
