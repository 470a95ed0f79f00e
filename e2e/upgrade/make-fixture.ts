// Has the built product make a home, and stores it as this release's fixture.
import assert from 'node:assert/strict';
import { cp, mkdir, rm, stat, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import path from 'node:path';
import type { TicketState } from '@slipway/contract/api/tickets';
import { VERSION } from '@slipway/system/version';
import { startGitServer } from '@slipway/testkit/git-server';
import { git, temporaryFolder } from '@slipway/testkit/repositories';
import { CHECKOUT, startSlipway } from '@slipway/testkit/slipway';
import { execa } from 'execa';
import { FIXTURES, GIT_TOKEN, MEMBER, pack, read, SECRET, type Facts } from './fixture.ts';

const UNPUSHED = `echo committed >committed.txt && git add . && git commit -qm 'Commit that was never pushed' &&
  echo stashed >>README.md && git stash -q && echo loose >loose.txt && exit 1`;

const folder = await temporaryFolder();
const home = path.join(folder, 'home');
await mkdir(home, { mode: 0o700 });
// An overlay's files do not survive tar on every machine.
await writeFile(
  path.join(home, 'runner.yml'),
  'labels: [fixture]\nlayerMethods: [copy]\nspares: 0\ndisk: { minFreeGb: 0 }\n',
);

const gitServer = await startGitServer({ token: GIT_TOKEN });
const repository = await gitServer.createRepository('shop', {
  'README.md': '# Shop\n',
  '.gitignore': 'deps/\n',
  '.slipway.yml': 'setup: mkdir -p deps && echo installed >deps/tool\n',
});
const slipway = await startSlipway({ home, slots: 2 });
const { api } = slipway;

async function file(title: string, command: string, state: TicketState): Promise<string> {
  const body = { project: 'shop', title, body: `About “${title}”.`, command, backlog: state === 'backlog' };
  const ticket = await slipway.waitFor((await api('POST /tickets', { body })).key);
  assert.equal(ticket.state, state, JSON.stringify(ticket));
  return ticket.key;
}

async function fill(): Promise<Facts> {
  const shop = { name: 'shop' };
  await api('POST /projects', { body: { ...shop, source: repository.cloneUrl, codeHost: 'git', token: GIT_TOKEN } });
  await api('PATCH /projects/:name', {
    params: shop,
    body: { settings: { env: { GREETING: 'hello' }, limits: { minutes: 5 } } },
  });
  await api('PUT /projects/:name/secrets/:secret', {
    params: { ...shop, secret: 'SHOP_SECRET' },
    body: { value: SECRET, scope: 'run' },
  });

  const invitation = await api('POST /invitations', { body: { email: MEMBER.email } });
  const post = (route: string, body: object, cookie = '') =>
    fetch(`${slipway.url}/api/v1${route}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', cookie },
      body: JSON.stringify(body),
    });
  const accepted = await post('/invitations/accept', {
    code: new URL(invitation.url).hash.slice(1),
    password: MEMBER.password,
  });
  const made = await post('/tokens', { name: 'script' }, accepted.headers.getSetCookie()[0]?.split(';')[0]);
  const { token: memberToken } = (await made.json()) as { token: string };

  const keys = {
    merged: await file('Add the cart', 'echo cart >cart.txt', 'in_review'),
    inReview: await file('Add the menu', 'echo "Writing the menu"; echo menu >menu.txt', 'in_review'),
    asking: await file('Choose a colour', 'echo "Red or blue?"', 'needs_input'),
    failed: await file(
      'Fail once',
      '[ -e half.txt ] || { echo half >half.txt; exit 1; }; echo rest >rest.txt',
      'failed',
    ),
    unpushed: await file('Leave work behind', UNPUSHED, 'failed'),
    removed: await file('Lose work', UNPUSHED, 'failed'),
    backlog: await file(
      'Use the settings',
      'echo "$GREETING $(cat deps/tool) $(printf %s "$SHOP_SECRET" | sha256sum)" >seen.txt',
      'backlog',
    ),
  };
  const { head } = await slipway.waitFor(keys.merged);
  await git(repository.bare, 'update-ref', 'refs/heads/main', String(head));
  await api('POST /sweeps', { body: {} });
  await slipway.waitFor(keys.merged, ({ state }) => state === 'merged');
  await api('PUT /worktrees/:key/hold', { params: { key: keys.asking }, body: { reason: 'Ask the designer first' } });
  const params = { key: keys.removed };
  await api('POST /tickets/:key/cancel', { params });
  const { fingerprint } = await api('GET /worktrees/:key/loss', { params });
  await api('POST /worktrees/:key/remove', { params, body: { discard: fingerprint } });

  const routes = [
    '/projects',
    '/projects/shop/settings',
    '/people',
    '/audit',
    `/tickets/${keys.inReview}/diff`,
    `/worktrees/${keys.unpushed}/patches`,
    ...Object.values(keys).flatMap((key) => ['', '/history', '/transcript'].map((part) => `/tickets/${key}${part}`)),
  ];
  const replies: Facts['replies'] = {};
  for (const route of routes) replies[route] = await read(slipway, route);
  return { madeAt: Date.now(), gitServer: gitServer.url, memberToken, keys, replies };
}

const facts = await fill().finally(() => slipway.stop().then(gitServer.close));
await writeFile(path.join(folder, 'facts.json'), JSON.stringify(facts));
await cp(repository.bare, path.join(folder, 'remote.git'), { recursive: true });
// These tell of this machine. The second is a copy of parts of its /etc, which each start makes anew.
for (const name of ['logs', 'runner/sandbox']) await rm(path.join(home, name), { recursive: true });

const ofThisMachine = [CHECKOUT, `${homedir()}/`].flatMap((text) => ['-e', text]);
const { stdout: telling } = await execa('grep', ['-rlF', ...ofThisMachine, folder], { reject: false });
assert.equal(telling, '', `These files name this machine:\n${telling}`);

const archive = path.join(FIXTURES, `${VERSION}.tar.br`);
await pack(folder, archive);
console.log(`Wrote ${archive}, ${Math.round((await stat(archive)).size / 1024)} KiB.`);
