import { expect, it } from 'vitest';
import { detectSetup } from './detect-setup.ts';

it.each([
  ['package-lock.json', '', 'npm ci'],
  ['pnpm-lock.yaml pnpm-workspace.yaml', '', 'pnpm install --frozen-lockfile'],
  ['yarn.lock', '', 'yarn install --frozen-lockfile'],
  ['yarn.lock .yarnrc.yml', 'yarn@4.1.0', 'corepack yarn install --immutable'],
  ['bun.lock', '', 'bun install --frozen-lockfile'],
  ['yarn.lock package-lock.json', 'npm@11.0.0', 'npm ci'],
  ['uv.lock', '', 'uv sync --frozen'],
  ['poetry.lock', '', 'poetry install --no-interaction'],
  ['package-lock.json Cargo.lock go.sum', '', 'npm ci && cargo fetch --locked && go mod download'],
  ['package.json', '', undefined],
])('sets up %s %s', (names, packageManager, command) => {
  const manifest = JSON.stringify({ packageManager });
  expect(detectSetup({ names: new Set(names.split(' ')), manifest, hasProgram: () => true })).toBe(command);
});

it.each([
  ['pnpm-lock.yaml', 'pnpm@9.1.0+sha512.abc', 'npx --yes pnpm@9.1.0 install --frozen-lockfile'],
  ['yarn.lock', 'yarn@4.1.0', 'npx --yes --package @yarnpkg/cli-dist@4.1.0 yarn install --immutable'],
])('fetches the package manager for %s where the machine lacks it', (name, packageManager, command) => {
  const manifest = JSON.stringify({ packageManager });
  expect(detectSetup({ names: new Set([name]), manifest, hasProgram: () => false })).toBe(command);
});
