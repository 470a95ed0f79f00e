import { text } from 'node:stream/consumers';
import { serveOnLoopback } from '@slipway/testkit/loopback';
import type { Team } from '../team.ts';

export async function seed({ api }: Team): Promise<void> {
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
