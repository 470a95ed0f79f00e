import { expect, test } from 'vitest';
import { locateRepository, recognizeHost } from './hosted-repository.ts';

test.each([
  ['https://github.com/acme/shop.js', 'https://api.github.com'],
  ['https://me@www.GitHub.com/acme/shop.js.git/', 'https://api.github.com'],
  ['git@github.com:acme/shop.js.git', 'https://api.github.com'],
  ['ssh://git@ssh.github.com:443/acme/shop.js.git', 'https://api.github.com'],
  ['https://code.example.com:8443/acme/shop.js.git', 'https://code.example.com:8443/api/v3'],
  ['ssh://git@code.example.com:2222/acme/shop.js.git', 'https://code.example.com/api/v3'],
  ['https://github.com.example.com/acme/shop.js', 'https://github.com.example.com/api/v3'],
  ['acme@acme.ghe.com:acme/shop.js.git', 'https://api.acme.ghe.com'],
])('%s has its API at %s', (remote, apiUrl) => {
  expect(locateRepository('github', remote, null)).toMatchObject({ apiUrl, owner: 'acme', repo: 'shop.js' });
});

test.each([
  ['gitlab', 'git@gitlab.com:acme/web/shop.git', null, 'https://gitlab.com/api/v4', 'acme/web'],
  ['gitlab', 'ssh://git@altssh.gitlab.com:443/acme/shop', null, 'https://gitlab.com/api/v4', 'acme'],
  [
    'gitlab',
    'https://example.com/lab/acme/shop/',
    'https://example.com/lab/api/v4/',
    'https://example.com/lab/api/v4',
    'acme',
  ],
  ['gitea', 'http://example.com:3000/git/acme/shop.git', null, 'http://example.com:3000/git/api/v1', 'acme'],
  ['gitea', 'git@codeberg.org:acme/shop.git', null, 'https://codeberg.org/api/v1', 'acme'],
])('%s at %s is located', (kind, remote, given, apiUrl, owner) => {
  expect(locateRepository(kind, remote, given)).toMatchObject({ apiUrl, owner, repo: 'shop' });
  expect(recognizeHost(remote, apiUrl)).toBe(kind);
});

test('a host is known by its exact name, and a page of a project is no remote', () => {
  const remotes = [
    'git@gitlab.com:a/b',
    'https://codeberg.org/a/b',
    'https://gitlab.com.example.com/a/b',
    '/gitlab.com',
  ];
  expect(remotes.map((remote) => recognizeHost(remote))).toEqual(['gitlab', 'gitea', undefined, undefined]);
  expect(locateRepository('gitlab', 'https://gitlab.com/acme/shop/-/issues', null)).toBeUndefined();
});
