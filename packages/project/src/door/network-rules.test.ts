import fc from 'fast-check';
import { expect, test } from 'vitest';
import { rulesWith } from '../../test/door.ts';
import { codeHostsOf, destinationOf, judgeAddresses, judgeName, type NetworkRules } from './network-rules.ts';

// These decisions are pure: nothing here is looked up or dialled.
const [PUBLIC, CODE_HOST, OWN] = ['203.0.113.1', '203.0.113.2', '203.0.113.3'];
const codeHosts = codeHostsOf({ remote: 'git@code.test:team/app.git', apiUrl: null });

function verdict(authority: string, rules: Partial<NetworkRules>, found = [PUBLIC]) {
  const all = rulesWith({ codeHosts, ...rules });
  const destination = destinationOf(new URL(`https://${authority}`));
  const addresses = {
    found,
    own: [OWN],
    codeHosts: all.codeHosts.map(({ port }) => ({ port, addresses: [CODE_HOST] })),
  };
  return (judgeName(all, destination) ?? judgeAddresses(all, destination, addresses))?.text ?? 'allowed';
}

test('registries and listed hosts are allowed, and their lookalikes are not', () => {
  const rules = { project: ['fonts.test', '*.cdn.test', 'db.test:5432'] };
  for (const host of ['registry.npmjs.org', 'FONTS.test.', 'a.b.cdn.test', 'db.test:5432'])
    expect(verdict(host, rules)).toBe('allowed');
  for (const host of ['registry.npmjs.org.evil.test', 'xfonts.test', 'fonts.test:22', 'evilcdn.test', 'db.test'])
    expect(verdict(host, rules)).toMatch(/may not reach/);
  expect(verdict('registry.npmjs.org', { deny: ['*.npmjs.org'] })).toMatch(/owner has denied/);
});

test.each(['code.test', 'CODE.test.', 'api.code.test', 'code.test:22', 'alias.test', 'alias.test:8443', CODE_HOST])(
  'the code host is denied as %s, though the project lists it',
  (host) => {
    const project = ['*.test', 'code.test:22', 'alias.test:8443', CODE_HOST];
    expect(verdict(host, { project }, [`::ffff:${CODE_HOST}`])).toMatch(/code host/);
    expect(verdict(host, { project, owner: ['*.test'] }, [CODE_HOST])).toMatch(/code host/);
    expect(verdict(host, { project, codeHosts: [] }, [CODE_HOST])).toBe('allowed');
  },
);

test("the owner can vouch for a registry on the code host's machine, but not for the code host", () => {
  expect(verdict('code.test:4873', { owner: ['code.test:4873'] }, [CODE_HOST])).toBe('allowed');
  expect(verdict('code.test', { owner: ['code.test'] }, [CODE_HOST])).toMatch(/code host/);
});

test.each([
  ...['127.0.0.1', '127.9.9.9', '0.0.0.0', '10.1.2.3', '172.16.0.1', '192.168.1.1', '169.254.1.1', '100.64.0.1', OWN],
  ...['::1', '::', 'fe80::1%eth0', 'fd00::1', 'fec0::1', '::ffff:127.0.0.1', '::ffff:a01:203', '::7f00:1'],
  ...['64:ff9b::a01:203', '2002:7f00:1::', '224.0.0.1'],
])('a name that leads to %s needs an exact entry from the owner', (address) => {
  const found = [PUBLIC, address];
  expect(verdict('a.test', { project: ['a.test'], owner: ['*.test'] }, found)).toMatch(/private or loopback/);
  expect(verdict('registry.npmjs.org', {}, found)).toMatch(/private or loopback/);
  expect(verdict('a.test', { owner: ['a.test'] }, found)).toBe('allowed');
});

test.each([
  '2130706433',
  '0x7f.1',
  '0177.0.0.1',
  '127.1',
  '①②⑦.0.0.1',
  '[0:0::1]',
  '[::ffff:127.0.0.1]',
  'localhost.',
  'a.localhost',
  'wiki',
])('%s is private without a lookup, as behind a proxy', (host) => {
  const project = [destinationOf(new URL(`https://${host}`)).host];
  expect(verdict(host, { project }, [])).toMatch(/private or loopback/);
});

test('a public address is allowed through NAT64', () => {
  expect(verdict('a.test', { project: ['a.test'] }, [`64:ff9b::cb00:7101`])).toBe('allowed');
});

test('an entry allows exactly the names and ports that it stands for, however they are spelled', () => {
  const labels = fc.array(fc.constantFrom('a', 'b', 'ab'), { minLength: 1, maxLength: 3 });
  const port = fc.constantFrom('', ':8443');
  const entry = fc.record({ labels, port, isWild: fc.boolean() });
  const property = fc.property(
    entry,
    labels,
    port,
    fc.constantFrom('test', 'TEST', 'test..'),
    (listed, asked, askedPort, top) => {
      const extra = asked.length - listed.labels.length;
      const isNamed = (listed.isWild ? extra > 0 : extra === 0) && asked.slice(extra).join() === listed.labels.join();
      const project = [`${listed.isWild ? '*.' : ''}${listed.labels.join('.')}.test${listed.port}`];
      const isAllowed = verdict(`${asked.join('.')}.${top}${askedPort}`, { project }) === 'allowed';
      expect(isAllowed).toBe(isNamed && askedPort === listed.port);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
});
