import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseRemote, splitCredential } from './remote.ts';

test.each([
  ['https://me@Example.com:8443/a/b.git', { kind: 'http', hostname: 'example.com', port: '8443', path: 'a/b.git' }],
  ['ssh://git@Example.com:2222/a/b', { kind: 'ssh', hostname: 'example.com', port: '2222', path: 'a/b' }],
  ['git@Example.com:a/b.git', { kind: 'ssh', hostname: 'example.com', port: '', path: 'a/b.git' }],
  ['work:/srv/b', { kind: 'ssh', hostname: 'work', port: '', path: '/srv/b' }],
  ['git@[::1]:a/b', { kind: 'ssh', hostname: '[::1]', port: '', path: 'a/b' }],
  ['git://example.com/b', { kind: 'git', hostname: 'example.com', port: '', path: 'b' }],
  ['/srv/a:b', { kind: 'path', path: '/srv/a:b' }],
  ['../my shop', { kind: 'path', path: '../my shop' }],
  ['file:///srv/my%20shop', { kind: 'path', path: '/srv/my shop' }],
  ['file:///srv/100%', { kind: 'path', path: '/srv/100%' }],
  ['file:///srv/c#/shop', { kind: 'path', path: '/srv/c#/shop' }],
])('%s is read as git reads it', (remote, expected) => {
  expect(parseRemote(remote)).toEqual(expected);
});

test.each([
  '',
  '--upload-pack=x',
  'ext::sh -c x',
  'ftp://example.com/b',
  'https://',
  'https://example.com/a\nb',
  'ssh://-oProxyCommand=x/b',
  'git@-oProxyCommand=x:b',
])('%j is no remote', (remote) => expect(parseRemote(remote)).toBeUndefined());

test.each([
  ['https://me:secret@example.com/b', { remote: 'https://me@example.com/b', token: 'secret' }],
  ['https://me:100%@example.com/b', { remote: 'https://me@example.com/b', token: '100%' }],
  ['https://ghp_secret@example.com/b', { remote: 'https://example.com/b', token: 'ghp_secret' }],
  ['https://ghp_secret:x-oauth-basic@example.com/b', { remote: 'https://example.com/b', token: 'ghp_secret' }],
  [`https://${'a1'.repeat(20)}@example.com/b`, { remote: 'https://example.com/b', token: 'a1'.repeat(20) }],
  ['https://me@example.com/b', { remote: 'https://me@example.com/b' }],
  ['git@example.com:b', { remote: 'git@example.com:b' }],
])('the credential of %s is split off', (remote, expected) => {
  expect(splitCredential(remote)).toEqual(expected);
});

test('any password comes out whole, and none of it stays', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme', minLength: 1 }), (token) => {
      const split = splitCredential(`https://me:${encodeURIComponent(token)}@example.com/b`);
      expect(split).toEqual({ remote: 'https://me@example.com/b', token });
    }),
    { seed: 1 },
  );
});
