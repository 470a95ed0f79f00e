import { stories } from '../stories.ts';
import type { Team } from '../team.ts';

export async function seed({ api, file, keys }: Team): Promise<void> {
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
