// What the pages besides the board and the fleet show.
import { text } from 'node:stream/consumers';
import { serveOnLoopback } from '@slipway/testkit/loopback';
import { postJiraIssue } from '@slipway/testkit/webhooks';
import { stories } from './stories.ts';
import type { Team } from './team.ts';

async function addCampaigns({ api, file, keys }: Team): Promise<void> {
  const project = 'billing-api';
  const create = async (title: string, body = ''): Promise<string> =>
    (await api('POST /campaigns', { body: { project, title, body } })).name;
  await create('Move every scheduled report from the old warehouse to the new one before the contract ends');
  const dropped = await create('Gift cards');
  await api('POST /campaigns/:name/decline', { params: { name: dropped } });

  const campaign = await create(
    'New checkout',
    'One page instead of three, with **saved cards** and a new tax service.',
  );
  const add = (fields: Parameters<Team['file']>[1], story?: Parameters<Team['file']>[2]) =>
    file('campaign', { project, campaign, ...fields }, story);
  const schema = await add({ paths: ['src/orders'] }, stories.working);
  const tax = await add({}, stories.review);
  const failed = await add({}, stories.failed);
  const service = await add({ blockedBy: [schema, tax] });
  const form = await add({ blockedBy: [schema] });
  const cards = await add({ blockedBy: [failed, keys.backlog?.[0] ?? ''] });
  const page = await add({ blockedBy: [service, form] });
  await add({ blockedBy: [page, cards, tax] });
  await file('overlap', { project, campaign, paths: ['src/orders/total.ts', 'docs/*.md'] });
  await file('dropped', { project, campaign, blockedBy: [keys.held?.[0] ?? '', schema] });
  await add({ backlog: true });
}

async function addDestinations({ api }: Team): Promise<void> {
  const receiver = await serveOnLoopback(async (request, response) => {
    await text(request);
    if (request.url === '/deleted') response.writeHead(404).end('no_service');
    else response.end('ok');
  });
  const destinations = [
    { name: 'eng-storefront', kind: 'slack', url: `${receiver.url}/channel`, project: 'storefront' },
    { name: 'on-call-escalations-for-billing-and-reporting', kind: 'slack', url: `${receiver.url}/deleted` },
    { name: 'status-page', kind: 'webhook', url: `${receiver.url}/hook` },
  ] as const;
  for (const body of destinations) {
    await api('POST /destinations', { body });
    await api('POST /destinations/:name/test', { params: { name: body.name } });
  }
  await receiver.close();
  for (const { name } of destinations.slice(2)) {
    await api('PATCH /destinations/:name', { params: { name }, body: { paused: true, events: ['failed'] } });
  }
}

/** With no token, Slipway only takes this tracker's webhooks and never calls it. */
async function addTracker({ api }: Team): Promise<void> {
  const params = { name: 'internal-tools-and-reporting', kind: 'jira' } as const;
  const { webhookUrl, secret } = await api('PUT /projects/:name/trackers/:kind', { params, body: { scope: 'OPS' } });
  await postJiraIssue(webhookUrl, secret ?? '', 'visitor', 'The report is late');
}

export async function addExtras(team: Team): Promise<void> {
  for (const add of [addCampaigns, addDestinations, addTracker]) await add(team);
  await team.api('POST /tokens', { body: { name: 'Release script' } });
  await team.api('PUT /people/:name/budget', { params: { name: 'admin' }, body: { budgetUsd: 400 } });
}
