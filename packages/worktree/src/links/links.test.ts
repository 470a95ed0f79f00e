import { symlink } from 'node:fs/promises';
import path from 'node:path';
import { findProgram } from '@slipway/system/programs';
import { temporaryFolder } from '@slipway/testkit/repositories';
import fc from 'fast-check';
import { expect, it, onTestFinished, vi } from 'vitest';
import { neverAborted, openTestProject } from '../../test/test-project.ts';
import { fetchLinks } from './fetch-links.ts';
import { resolveRelativeUrl, trustedAccessTo } from './hosts.ts';

const project = { remote: 'https://code.example/team/app.git', credential: { token: 't', source: 'project' } } as const;
const accessOf = (url: string) =>
  trustedAccessTo(url, 'It', { project, gitHosts: ['*.other.example', 'code.example:8443'] });

it.each([
  ['https://code.example/team/lib', 'https://code.example/team/lib', true],
  ['git@code.example:team/lib.git', 'https://code.example/team/lib.git', true],
  ['http://code.example/team/lib', 'http://code.example/team/lib', false],
  ['https://code.example:8443/lib', 'https://code.example:8443/lib', false],
  ['git@git.other.example:lib', 'git@git.other.example:lib', false],
])("reaches %s at %s, with the project's token: %s", (url, remote, hasToken) => {
  expect(accessOf(url)).toEqual({ remote, credential: hasToken ? project.credential : null });
});

it.each([
  'https://code.example.evil.example/lib',
  'https://code.example@evil.example/lib',
  'https://evil.example\\@code.example/lib',
  'https://code.example\\@evil.example/lib',
  'https://code.example:9000/lib',
  'file:///srv/lib',
  '/srv/lib',
  'ext::sh -c true',
  '--upload-pack=true',
])('refuses %s', (url) => {
  expect(() => accessOf(url)).toThrow(expect.objectContaining({ code: 'git-host-not-allowed' }));
});

it.each([
  ['../lib.git', 'https://code.example/team/app.git/', 'https://code.example/team/lib.git'],
  ['../../../../lib', 'https://code.example/team/app', 'https://code.example/lib'],
  ['../../other/lib', 'git@code.example:team/app.git', 'git@code.example:other/lib'],
  ['./lib', '/srv/app', '/srv/app/lib'],
])('resolves %s from %s', (url, parent, resolved) => {
  expect(resolveRelativeUrl(url, parent)).toBe(resolved);
});

it('needs no program for a plain repository, and names git-lfs when it is needed and missing', async () => {
  const test = await openTestProject({ files: { '.gitattributes': '# *.bin filter=lfs\n* text=auto\n' } });
  const plain = test.target();
  const target = await test.push({ 'art/.gitattributes': '*.bin filter=lfs\r\n' });
  await test.fetch();
  await test.clone.objects.read(target);
  const context = { clone: test.clone, project: test.access, gitHosts: [], target, signal: neverAborted };
  const [git = '', programs] = [findProgram('git'), await temporaryFolder()];
  vi.stubEnv('PATH', programs);
  onTestFinished(() => (vi.unstubAllEnvs(), test.close()));

  expect(await fetchLinks(context, [plain])).toEqual({ usesLfs: false, submodules: [], unknown: [] });
  await symlink(git, path.join(programs, 'git'));
  await expect(fetchLinks(context, [target])).rejects.toMatchObject({ code: 'git-lfs-missing' });
});

it('resolves a relative URL as a path, and never away from its host', () => {
  const parts = fc.array(fc.constantFrom('.', '..', '', 'lib', 'evil.example'));
  const property = fc.property(
    fc.constantFrom('https://code.example/', 'git@code.example:', '/'),
    parts,
    (root, steps) => {
      const url = ['..', ...steps, 'lib.git'].join('/');
      expect(resolveRelativeUrl(url, `${root}team/app.git`)).toBe(
        root + path.posix.join('/team/app.git', url).slice(1),
      );
    },
  );
  fc.assert(property, { seed: 1 });
});
