import { createHmac } from 'node:crypto';

/** As GitHub, Jira and the generic webhook sign a body. */
export const signatureOf = (secret: string, body: string): string =>
  `sha256=${createHmac('sha256', secret).update(body).digest('hex')}`;

/** Tells, as Jira would, that someone has opened OPS-7 with the label `slipway`. */
export async function postJiraIssue(url: string, secret: string, by: string, summary: string): Promise<void> {
  const at = new Date().toISOString();
  const fields = { summary, labels: ['slipway'], status: { name: 'Open' }, created: at, updated: at };
  const issue = { id: '7', key: 'OPS-7', self: 'https://jira.invalid/rest/api/2/issue/7', fields };
  const body = JSON.stringify({ webhookEvent: 'jira:issue_created', user: { name: by }, issue });
  const response = await fetch(url, {
    method: 'POST',
    body,
    headers: { 'x-hub-signature': signatureOf(secret, body) },
  });
  if (!response.ok) throw new Error(await response.text());
}
