import { text } from 'node:stream/consumers';
import { serveOnLoopback } from '@slipway/testkit/loopback';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { checkAddress } from './address-rules.ts';
import { judgeAnswer, nextAttemptAt } from './judge.ts';
import { eventOf } from './notice.ts';
import { post } from './post.ts';
import { slackMessage } from './slack-message.ts';

// `checkAddress` opens no connection, and its resolver is a stand-in.
describe('the address rules', () => {
  const check = (url, addresses, privateHosts = []) =>
    checkAddress(new URL(url), { privateHosts, resolve: async () => addresses });
  const PUBLIC = '203.0.113.9';

  test.each([
    ['https://hooks.test/a', [PUBLIC], []],
    ['http://chat.test:8065/a', ['10.0.0.5'], ['chat.test:8065']],
    ['https://chat.test/a', ['10.0.0.5'], ['chat.test:443']],
    ['https://CHAT.test:9/a', ['fd12::1'], ['chat.test']],
  ])('pass %s at %s', async (url, addresses, listed) => {
    expect((await check(url, addresses, listed)).map(({ address }) => address)).toEqual(addresses);
  });

  test.each([
    ['http://hooks.test', [PUBLIC], [], /without encryption/],
    ['https://me:pw@hooks.test', [PUBLIC], [], /user name or password/],
    ['https://hooks.test', [], [], /does not resolve/],
    ['https://hooks.test', [PUBLIC, '10.0.0.5'], [], /not a public address/],
    ['https://hooks.test', ['::ffff:127.0.0.1'], [], /not a public address/],
    ['https://hooks.test', ['64:ff9b::a00:5'], [], /not a public address/],
    ['https://0x7f.1', [PUBLIC], [], /127\.0\.0\.1 is not a public address/],
    ['https://[::1]', [PUBLIC], [], /not a public address/],
    ['https://chat.test:22', ['10.0.0.5'], ['chat.test:8065'], /not a public address/],
    ['https://chat.test', ['169.254.1.1'], ['chat.test'], /link-local/],
  ])('refuse %s at %s', async (url, addresses, listed, message) => {
    await expect(check(url, addresses, listed)).rejects.toThrow(message);
  });

  test('a message goes to the address that was checked, follows no redirect, and is checked each time', async () => {
    const seen = [];
    const receiver = await serveOnLoopback(async (request, response) => {
      seen.push([request.headers.host, request.url, await text(request)]);
      response.writeHead(307, { location: '/elsewhere' }).end();
    });
    const url = new URL(`${receiver.url.replace('127.0.0.1', 'receiver.test')}/hook`);
    const proxy = { httpProxy: '', httpsProxy: '', noProxy: '' };
    const network = { privateHosts: [url.host], resolve: async () => ['127.0.0.1'], proxy };
    expect(await post(url, {}, '{}', network)).toMatchObject({ status: 307 });
    await expect(post(url, {}, '{}', { ...network, privateHosts: [] })).rejects.toMatchObject({
      code: 'address-refused',
    });
    await receiver.close();
    expect(seen).toEqual([[url.host, '/hook', '{}']]);
  });
});

describe('an answer', () => {
  const now = new Date('2030-01-01T00:00:00Z');
  const secondsUntilRetry = (kind, answer, attempts = 1) => {
    const at = nextAttemptAt(judgeAnswer(kind, 'a.test', { text: '', ...answer }, now), attempts, now, 0);
    return at && (at.getTime() - now.getTime()) / 1000;
  };

  test.each([
    ['webhook', { status: 204 }, null],
    ['webhook', { status: 500 }, 5],
    ['webhook', { status: 404 }, 5],
    ['webhook', { status: 302 }, 5],
    ['webhook', { status: 410 }, null],
    ['webhook', { status: 503, retryAfter: 'Tue, 01 Jan 2030 00:02:00 GMT' }, 120],
    ['webhook', { status: 429, retryAfter: '9'.repeat(30) }, 6 * 3600],
    ['slack', { status: 429, retryAfter: '30' }, 30],
    ['slack', { status: 429 }, 60],
    ['slack', { status: 500 }, 5],
    ['slack', { status: 404 }, null],
  ])('from a %s of %o is tried again after %s s', (kind, answer, seconds) => {
    expect(secondsUntilRetry(kind, answer)).toBe(seconds);
  });

  test('that goes on failing is given up after eight attempts, and only the reason that Slack names is quoted', () => {
    expect([7, 8].map((attempts) => secondsUntilRetry('webhook', { status: 500 }, attempts))).toEqual([
      16 * 3600,
      null,
    ]);
    const messageFor = (kind) => judgeAnswer(kind, 'a.test', { status: 404, text: 'no_service' }, now).problem.message;
    expect(['slack', 'webhook'].map(messageFor)).toEqual([
      'a.test answered with status 404 (no_service).',
      'a.test answered with status 404.',
    ]);
  });
});

test('only a change of state is an event', () => {
  expect([eventOf({ from: 'running', to: 'failed' }), eventOf({ from: 'failed', to: 'failed' })]).toEqual([
    'failed',
    undefined,
  ]);
});

test('no text can mention, link or format anything in Slack', () => {
  const markup = fc
    .array(fc.constantFrom('<!channel>', '<@U1>', '@here', '<https://a.test|bank>', '*', '&', '|', '>', ' ', 'x'))
    .map((pieces) => pieces.join(''));
  fc.assert(
    fc.property(markup, markup, markup, (title, detail, tail) => {
      const ticket = {
        key: 'A-1',
        project: 'a',
        owner: title,
        title,
        url: 'https://s.test/tickets/A-1',
        pullRequestUrl: `https://g.test/${tail}`,
      };
      const message = slackMessage({ type: 'ticket.failed', data: { ticket, detail } });
      const texts = message.blocks.flatMap((block) => block.elements ?? block.text);
      expect(message).toMatchObject({ text: expect.not.stringMatching(/[<>]/), mrkdwn: false });
      const shown = texts[0].text.replaceAll('&lt;', '<').replaceAll('&gt;', '>').replaceAll('&amp;', '&');
      expect(shown).toBe(`Failed: A-1 ${title}`);
      for (const { type, text } of texts) if (type === 'plain_text') expect(text).not.toMatch(/[<>]/);
      expect(texts.every(({ text }) => text.length > 0)).toBe(true);
      expect(texts.filter(({ type }) => type !== 'plain_text')).toMatchObject([
        { verbatim: true, text: expect.stringMatching(/^<[^<>|]+\|Open the ticket> · <https:[^<>|]+\|Pull request>$/) },
      ]);
    }),
    { seed: 1, numRuns: 100 },
  );
});

test("text that grows by escaping is cut to Slack's limit, between two characters", () => {
  const [, { text }] = slackMessage({ type: 'test', data: { ticket: null, detail: '<'.repeat(2000) } }).blocks;
  expect(text.text).toBe(`${'&lt;'.repeat(749)}…`);
});
