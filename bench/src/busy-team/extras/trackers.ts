import { createHmac } from 'node:crypto';
import type { Team } from '../team.ts';

/** With no token, Slipway only takes this tracker's webhooks and never calls it. */
export async function seed({ api }: Team): Promise<void> {
  const params = { name: 'internal-tools-and-reporting', kind: 'jira' } as const;
  const { webhookUrl, secret } = await api('PUT /projects/:name/trackers/:kind', { params, body: { scope: 'OPS' } });
  const at = new Date().toISOString();
  const fields = {
    summary: 'The report is late',
    labels: ['slipway'],
    status: { name: 'Open' },
    created: at,
    updated: at,
  };
  const issue = { id: '7', key: 'OPS-7', self: 'https://jira.invalid/rest/api/2/issue/7', fields };
  const body = JSON.stringify({ webhookEvent: 'jira:issue_created', user: { name: 'visitor' }, issue });
  const signature = createHmac('sha256', secret ?? '')
    .update(body)
    .digest('hex');
  await fetch(webhookUrl, { method: 'POST', body, headers: { 'x-hub-signature': `sha256=${signature}` } });
}
