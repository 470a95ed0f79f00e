import path from 'node:path';
import fc from 'fast-check';
import * as toml from 'smol-toml';
import { expect, it } from 'vitest';
import { readMachineSettings } from '../src/machine/machine-settings.ts';
import { folderWith } from './test-machine.ts';

const CERTIFICATE = '-----BEGIN CERTIFICATE-----\nMIIB\n-----END CERTIFICATE-----\n';

it('carries over registries and certificates, and no credential', async () => {
  const home = await folderWith({
    'company.pem': `${CERTIFICATE}-----BEGIN PRIVATE KEY-----\nSECRET\n-----END PRIVATE KEY-----\n`,
    '.npmrc': `registry=https://npm.example.com/\n@team:registry=http://localhost:4873/\ncafile=~/company.pem
//npm.example.com/:_authToken=SECRET\n_auth=SECRET\nhttps-proxy=http://me:SECRET@proxy.example.com`,
    '.config/pip/pip.conf': `[global]\nindex-url = https://me:SECRET@pip.example.com/simple\nextra-index-url:
    https://a.example.com/simple\n    https://SECRET@b.example.com/simple?key=SECRET\nclient-cert = ~/SECRET.pem`,
    '.config/uv/uv.toml': '[[index]]\nurl = "https://me:SECRET@uv.example.com/simple"\ndefault = true',
    '.cargo/config.toml': `[source.crates-io]\nreplace-with = "mirror"\n[source.mirror]
registry = "sparse+https://cargo.example.com/index/"\n[registry]\ntoken = "SECRET"\n[env]\nKEY = "SECRET"`,
    '.config/go/env': 'GOPROXY=https://me:SECRET@go.example.com,https://c.example.com|direct\nGOAUTH=SECRET',
  });
  const secrets = { NPM_TOKEN: 'SECRET', HTTPS_PROXY: 'http://me:SECRET@proxy.example.com' };
  const machine = { HOME: home, PATH: '', NODE_EXTRA_CA_CERTS: path.join(home, 'company.pem'), ...secrets };
  const settings = readMachineSettings({ ...machine, npm_config_globalconfig: path.join(home, 'none') }, '/given');

  expect(JSON.stringify(settings)).not.toContain('SECRET');
  const { env, files, registries } = settings;
  const hosts = ['npm', 'pip', 'a', 'b', 'c', 'uv', 'cargo', 'go'].map((name) => `${name}.example.com:443`);
  expect(registries).toEqual(expect.arrayContaining([...hosts, 'localhost:4873']));
  expect(env.GOPROXY).toBe('https://go.example.com,https://c.example.com|direct');
  expect(files[path.relative('/given', env.NODE_EXTRA_CA_CERTS ?? '')]).toBe(CERTIFICATE);
  expect(files.npmrc).toContain(`cafile=${env.NODE_EXTRA_CA_CERTS}`);
  expect(files['pip.conf']).toContain('extra-index-url = https://a.example.com/simple https://b.example.com/simple\n');
  expect(toml.parse(files['uv/uv.toml'] ?? '')).toEqual({
    index: [{ url: 'https://uv.example.com/simple', default: true }],
  });
  expect(toml.parse(files['.cargo/config.toml'] ?? '')).toEqual({
    source: {
      'crates-io': { 'replace-with': 'mirror' },
      mirror: { registry: 'sparse+https://cargo.example.com/index/' },
    },
  });
});

it('drops a password whatever characters it holds', async () => {
  const HOME = await folderWith();
  const punctuation = fc.string({ unit: fc.constantFrom(...'@:,|?#%+=/!'.split('')), maxLength: 4 });
  fc.assert(
    fc.property(punctuation, (middle) => {
      fc.pre(!middle.includes('://'));
      const { env } = readMachineSettings(
        { HOME, PIP_INDEX_URL: `https://me:SECRET${middle}SECRET@pip.example.com/a` },
        '/',
      );
      expect(env.PIP_INDEX_URL).toBe('https://pip.example.com/a');
    }),
    { seed: 1, numRuns: 40 },
  );
});

it('names a file that it cannot read, without quoting it', async () => {
  const HOME = await folderWith({ '.cargo/config.toml': 'token = SECRET' });
  const settings = readMachineSettings({ HOME }, '/given');
  expect(settings.unreadable).toEqual([path.join(HOME, '.cargo/config.toml')]);
  expect(JSON.stringify(settings)).not.toContain('SECRET');
});
