import { createHash } from 'node:crypto';
import { KnownSecrets, MASK } from '@slipway/system/secrets';
import { createRemote } from '@slipway/testkit/repositories';
import { startSlipway, type Slipway } from '@slipway/testkit/slipway';
import { median, millisecondsOf, repeat, settleDisk } from '../measure/time.ts';
import type { Report } from '../report.ts';

const LINES = 200_000;
const ROUNDS = 5;
const LINES_PER_LEAK = 1000;
const PIPE_BYTES = 64 * 1024;
const RUN_MS = 600_000;

const digest = (seed: number | string, encoding: 'hex' | 'base64'): string =>
  createHash('sha512').update(`${seed}`).digest(encoding);

/** From 8 characters, which costs the search most, to a key of many lines. Many begin as ordinary lines do. */
const SECRETS = Array.from({ length: 50 }, (_, index) => {
  const [hex, base64] = [digest(`secret ${index}`, 'hex'), digest(`secret ${index}`, 'base64')];
  const kinds = [
    hex.slice(0, 8),
    `token_${hex.slice(0, 36)}`,
    base64.slice(0, 40),
    `https://hooks.example.com/services/${hex.slice(0, 24)}`,
    hex.replace(/.{64}(?=.)/, '$&\n'),
  ];
  return kinds[index % kinds.length] ?? '';
});

function lineOf(index: number): string {
  const hex = digest(index, 'hex');
  if (index % LINES_PER_LEAK === 0) return `curl -H "authorization: Bearer ${SECRETS[1]}"`;
  const time = new Date(1.7e12 + index * 37).toISOString();
  const kinds = [
    `${time} INFO  GET /api/orders/${index}?token_type=bearer 200 ${index % 97} ms`,
    `\x1b[32m✓\x1b[39m src/features/${hex.slice(0, 7)}.test.ts \x1b[2m(${index % 23} tests)\x1b[22m`,
    `npm http fetch GET 200 https://registry.example.com/pkg-${index}/-/pkg-${index}-1.0.${index % 9}.tgz`,
    JSON.stringify({ time, level: 'warn', id: hex.slice(0, 32), message: 'retrying\nafter a timeout' }),
    `    at Object.handle (/app/node_modules/router/lib/${hex.slice(0, 5)}.js:${index % 400}:17)`,
    `layer sha256:${hex.slice(0, 64)}`,
    `  integrity sha512-${digest(index, 'base64')}`,
    `   Compiling crate_${hex.slice(0, 6)} v0.${index % 30}.1`,
    '',
  ];
  return kinds[Number.parseInt(hex.slice(-4), 16) % kinds.length] ?? '';
}

/** From the start of the agent until the server has its last line. */
async function timeStoring(slipway: Slipway, project: string): Promise<number> {
  await settleDisk();
  const { key } = await slipway.api('POST /tickets', { body: { project, title: 'Print', command: 'cat build.log' } });
  const { run } = await slipway.waitFor(key, (ticket) => ticket.run?.state === 'ended', RUN_MS);
  const { items, total } = await slipway.api('GET /tickets/:key/transcript', { params: { key }, query: { limit: 20 } });
  const began = items.find(({ event }) => event.type === 'phase' && event.phase === 'agent');
  const isMasked = JSON.stringify(items).includes(MASK);
  if (!began || !run?.endedAt || total < LINES || isMasked !== (project === 'secrets'))
    throw new Error(`The log of ${key} was not stored as expected.`);
  return Date.parse(run.endedAt) - began.at;
}

export async function run(report: Report): Promise<void> {
  const log = `${Array.from({ length: LINES }, (_, index) => lineOf(index)).join('\n')}\n`;
  const slipway = await startSlipway({ slots: 1 });
  try {
    for (const name of ['plain', 'secrets']) {
      const { remote } = await createRemote({ 'build.log': log });
      await slipway.api('POST /projects', { body: { source: remote, name } });
    }
    const known = new KnownSecrets();
    for (const [index, value] of SECRETS.entries()) {
      const params = { name: 'secrets', secret: `SECRET_${index}` };
      await slipway.api('PUT /projects/:name/secrets/:secret', { params, body: { value, scope: 'run' } });
      known.add(params.secret, value);
    }
    const [, ...rounds] = await repeat(ROUNDS + 1, async () => ({
      plain: await timeStoring(slipway, 'plain'),
      masked: await timeStoring(slipway, 'secrets'),
      alone: await millisecondsOf(async () => {
        for (let at = 0; at < log.length; at += PIPE_BYTES) known.mask(log.slice(at, at + PIPE_BYTES));
      }),
    }));
    const baseline = { name: 'stored for a project with no secrets', value: median(rounds.map(({ plain }) => plain)) };
    report.figure({
      name: `Storing ${LINES} lines (${Math.round(log.length / 1e6)} MB) with ${SECRETS.length} secrets masked`,
      unit: 'ms',
      value: median(rounds.map(({ masked }) => masked)),
      baseline,
      atMost: 1.25,
    });
    // The baseline masks the runner's own token, and so pays a part of this too.
    report.figure({
      name: 'The masking alone',
      unit: 'ms',
      value: median(rounds.map(({ alone }) => alone)),
      baseline,
      atMost: 0.25,
    });
  } finally {
    await slipway.stop();
  }
}
