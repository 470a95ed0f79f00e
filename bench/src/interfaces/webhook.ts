import { signatureOf } from '@slipway/testkit/webhooks';
import { sampleOf, type Probe } from './gaps.ts';
import type { Site } from './site.ts';

export const SECRET = 'the-secret-of-the-benchmark';

export async function deliver(url: string, issue: { key: string; body: string; comments?: object[] }): Promise<void> {
  const body = JSON.stringify({ title: 'The disk is full', updatedAt: new Date().toISOString(), ...issue });
  const signature = signatureOf(SECRET, body);
  const response = await fetch(url, { method: 'POST', body, headers: { 'x-slipway-signature': signature } });
  if (!response.ok) throw new Error(await response.text());
}

export const webhookProbes: Record<string, Probe<Site>> = {
  async 'A webhook, until its ticket is on a runner'({ webhookUrl, text, scale, nextRun }, round) {
    const comments = Array.from({ length: 2 * scale }, (_, id) => ({ id, body: 'It happened again last night.' }));
    const claimed = nextRun();
    const issue = { key: `OPS-${round + 1}`, body: text, comments };
    const sample = await sampleOf(() => Promise.all([deliver(webhookUrl, issue), claimed]).then(() => issue));
    await (await claimed).finish();
    return sample;
  },
};
