export interface RepositoryFacts {
  /** The names in the repository's top folder. */
  names: ReadonlySet<string>;
  /** The text of `package.json`. */
  manifest: string | undefined;
  hasProgram: (name: string) => boolean;
}

function detectNodeSetup({ names, manifest = '', hasProgram }: RepositoryFacts): string | undefined {
  const [, declared, version] = /"packageManager"\s*:\s*"(npm|pnpm|yarn|bun)@(\d[\w.-]*)/.exec(manifest) ?? [];
  const pinned = (name: string): string => (declared === name ? `${name}@${version}` : name);
  const program = (name: string): string => (hasProgram(name) ? name : `npx --yes ${pinned(name)}`);
  const isModernYarn = names.has('.yarnrc.yml') || (declared === 'yarn' && !version?.startsWith('1.'));
  // The package `yarn` ends at version 1.
  const fetchedYarn = `npx --yes --package @yarnpkg/cli-dist${declared === 'yarn' ? `@${version}` : ''} yarn`;
  const ownYarn = declared === 'yarn' ? hasProgram('corepack') && 'corepack yarn' : hasProgram('yarn') && 'yarn';
  const modernYarn = ownYarn || fetchedYarn;
  const candidates = [
    { name: 'pnpm', lockfiles: ['pnpm-lock.yaml'], run: `${program('pnpm')} install --frozen-lockfile` },
    { name: 'bun', lockfiles: ['bun.lock', 'bun.lockb'], run: `${program('bun')} install --frozen-lockfile` },
    {
      name: 'yarn',
      lockfiles: ['yarn.lock'],
      run: isModernYarn ? `${modernYarn} install --immutable` : `${program('yarn')} install --frozen-lockfile`,
    },
    { name: 'npm', lockfiles: ['package-lock.json', 'npm-shrinkwrap.json'], run: 'npm ci' },
  ].filter(({ lockfiles }) => lockfiles.some((lockfile) => names.has(lockfile)));
  return (candidates.find(({ name }) => name === declared) ?? candidates[0])?.run;
}

/** The setup command that a repository's lockfiles call for: one for each language. */
export function detectSetup(facts: RepositoryFacts): string | undefined {
  const { names } = facts;
  const commands = [
    detectNodeSetup(facts),
    names.has('uv.lock') ? 'uv sync --frozen' : names.has('poetry.lock') && 'poetry install --no-interaction',
    names.has('Cargo.lock') && 'cargo fetch --locked',
    names.has('go.sum') && 'go mod download',
  ];
  return commands.filter(Boolean).join(' && ') || undefined;
}
