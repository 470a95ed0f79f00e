import { expect, test } from 'vitest';
import { requestsIn } from './causes.ts';

test('open threads and reviews ask for work; approvals and the conversation only if they turn to Slipway', () => {
  const remark = (body: string, more = {}) => ({
    id: body,
    author: 'ann',
    body,
    url: '',
    createdAt: '',
    isOwn: false,
    ...more,
  });
  const thread = (isResolved: boolean, ...comments) => ({ id: 't', path: 'a', line: 1, isResolved, comments });
  const requests = requestsIn({
    reviews: [
      { ...remark('Split it'), verdict: 'changes-requested' },
      { ...remark(''), verdict: 'commented' },
      { ...remark('Looks good'), verdict: 'approved' },
    ],
    threads: [thread(false, remark('Rename'), remark('Done', { isOwn: true })), thread(true, remark('Settled'))],
    comments: [
      'Thanks',
      'Please, @Slipway, add a test',
      '/slipway rebase',
      '> @slipway did it',
      'See acme/slipway',
      '@slipway-fans',
    ].map((body) => remark(body)),
  });
  expect(requests.map(({ text }) => text)).toEqual([
    'Split it',
    'Rename',
    'Please, @Slipway, add a test',
    '/slipway rebase',
  ]);
});
