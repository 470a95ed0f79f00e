import { expect, test } from 'vitest';
import { offerOf, refuseUnlessOffered } from './offer.ts';

const offer = (status, choices = {}) => offerOf({ labels: [], ...choices }, [{ name: 'claude-code', status }], []);
const start = (offered, name, { project = 'shop', labels = [] } = {}) => {
  const ticket = { key: 'SHOP-1', labels, owner: { id: `id-of-${name}`, name } };
  return () => refuseUnlessOffered(offered, 'id-of-ann', { project: { name: project }, ticket });
};

test("a runner on its owner's login takes only its owner's tickets, unless told otherwise", () => {
  expect(start(offer('note'), 'ann')).not.toThrow();
  expect(start(offer('note'), 'bob')).toThrow('`people`');
  expect(start(offer('note', { people: ['bob'] }), 'bob')).not.toThrow();
  expect(start(offer('note', { people: 'everyone' }), 'bob')).not.toThrow();
  expect(start(offer('ok'), 'bob')).not.toThrow();
  expect(start(offer('ok', { people: 'owner' }), 'bob')).toThrow('`people`');
});

test('declines a project or a label that its owner has not chosen', () => {
  const chosen = offer('ok', { projects: ['shop'], labels: ['gpu'] });
  expect(start(chosen, 'ann', { labels: ['gpu'] })).not.toThrow();
  expect(start(chosen, 'ann', { project: 'blog' })).toThrow('`projects`');
  expect(start(chosen, 'ann', { labels: ['arm'] })).toThrow('`labels`');
});
