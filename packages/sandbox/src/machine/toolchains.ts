import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { isWithin } from '@slipway/system/folders';
import { findProgram, searchFolders } from '@slipway/system/programs';
import { entriesOf, isSystem, linksOnTheWay, pathsIn, realPath, stampOf, statOf } from './paths.ts';

/** Version managers whose programs need more than the folder on the PATH, and find it by a variable. */
const MANAGERS = [
  { variable: 'RUSTUP_HOME', usual: '.rustup', installs: 'toolchains/*', choice: 'settings.toml' },
  { variable: 'PYENV_ROOT', usual: '.pyenv', installs: 'versions/*', choice: 'version' },
  { variable: 'RBENV_ROOT', usual: '.rbenv', installs: 'versions/*', choice: 'version' },
  { variable: 'ASDF_DATA_DIR', usual: '.asdf', installs: 'installs/*/*', choice: 'installs' },
  { variable: 'MISE_DATA_DIR', usual: '.local/share/mise', installs: 'installs/*/*', choice: 'installs' },
  { variable: 'VOLTA_HOME', usual: '.volta', installs: 'tools/image/*/*', choice: 'tools/user/platform.json' },
];

export const isManagerVariable = (name: string): boolean => MANAGERS.some(({ variable }) => variable === name);

const CREDENTIAL_FILES = [
  ...['etc/npmrc', '.npmrc', 'pip.conf', '.condarc', '.netrc', '.env'],
  ...['credentials', 'credentials.toml', 'config.toml'],
];

/** A change in one of these makes a layer stale. */
const LAYER_TOOLS = ['node', 'npm', 'pnpm', 'yarn', 'bun', 'python3', 'uv', 'poetry', 'cargo', 'rustc', 'go', 'cc'];

export interface Toolchains {
  /** Folders and single programs, shown read-only at their own paths. */
  shown: readonly string[];
  /** Links outside those, through which a program is reached. */
  links: ReadonlyMap<string, string>;
  /** Covered, though they lie within something shown. */
  masked: readonly string[];
  env: Readonly<Record<string, string>>;
  versions: string;
  /** When one of these changes, the rest is out of date. */
  watched: readonly string[];
}

const unique = (items: readonly string[]): string[] => [...new Set(items)];

const expand = (root: string, pattern: string): string[] =>
  pattern
    .split('/')
    .reduce(
      (found, part) => found.flatMap((folder) => (part === '*' ? pathsIn(folder) : path.join(folder, part))),
      [root],
    );

const isProgram = (file: string): boolean => {
  const entry = statOf(file);
  return entry !== undefined && entry.isFile() && (entry.mode & 0o111) !== 0;
};

/** Decides how much around a program may be shown. */
class Surveyor {
  constructor(
    private readonly home: string,
    private readonly hidden: readonly string[],
  ) {}

  readonly isAllowed = (file: string): boolean =>
    !isWithin(this.home, file) &&
    !/^\/(home|Users)(\/[^/]+)?$|^\/(root|tmp|var|run|etc|proc|sys|dev)$/.test(file) &&
    !this.hidden.some((secret) => isWithin(file, secret));

  /** The installation that a folder of programs belongs to, if it holds nothing but that. */
  installationOf(folder: string): string | undefined {
    const [packages] = /^.*?\/node_modules(?=\/|$)/.exec(folder) ?? [];
    if (packages) return packages;
    const prefix = path.dirname(folder);
    const has = (name: string): boolean => existsSync(path.join(prefix, name));
    if (/^s?bin$/.test(path.basename(folder)) && (has('lib') || has('libexec'))) {
      const isShared = prefix === path.join(this.home, '.local') || path.dirname(prefix) === '/';
      // Homebrew's prefix is a git checkout of its own.
      if (!isShared && this.isAllowed(prefix) && (has('Cellar') || !this.holdsWork(prefix))) return prefix;
    }
    // Vendors' packages, such as Chrome's, keep a program's files beside it.
    return folder.startsWith('/opt/') && this.isAllowed(folder) && !this.holdsWork(folder) ? folder : undefined;
  }

  /** What to show for a folder on the PATH. */
  aroundFolder(folder: string): string[] {
    const installation = this.installationOf(folder);
    if (installation) return [installation];
    return this.holdsWork(folder) ? pathsIn(folder).filter(isProgram) : [folder];
  }

  private holdsWork(folder: string): boolean {
    return (
      this.hidden.some((secret) => isWithin(secret, folder)) ||
      [folder, ...pathsIn(folder)].some((candidate) => existsSync(path.join(candidate, '.git')))
    );
  }
}

const systemLinks = new Map<string, { stamp: string; links: string[] }>();

/** The system's folders hold hundreds of links, of which few lead out of it. Those are remembered. */
function linksToFollow(folder: string): string[] {
  const list = (): string[] =>
    entriesOf(folder).flatMap((entry) => (entry.isSymbolicLink() ? path.join(folder, entry.name) : []));
  if (!isSystem(folder)) return list();
  const [known, stamp] = [systemLinks.get(folder), stampOf([folder, '/etc/alternatives'])];
  const links = known?.stamp === stamp ? known.links : list().filter((link) => !isSystem(realPath(link) ?? ''));
  systemLinks.set(folder, { stamp, links });
  return links;
}

/** Follows the links in folders of programs, and then those of what they lead to, such as a pipx tool's Python. */
function followLinks(onPath: readonly string[], surveyor: Surveyor): { wanted: string[]; links: string[] } {
  const found = { wanted: [] as string[], links: [] as string[] };
  const folders = new Set(onPath);
  for (const folder of folders) {
    for (const link of linksToFollow(folder)) {
      const program = realPath(link);
      if (!program || isSystem(program) || !isProgram(program) || !surveyor.isAllowed(program)) continue;
      const installation = surveyor.installationOf(path.dirname(program));
      if (installation) folders.add(path.dirname(program));
      found.wanted.push(installation ?? program);
      found.links.push(link);
    }
  }
  return found;
}

function findToolchains(
  env: NodeJS.ProcessEnv,
  ownersMounts: readonly string[],
  hidden: readonly string[],
): Toolchains {
  const home = realPath(env.HOME ?? homedir()) ?? '/nonexistent';
  const surveyor = new Surveyor(home, hidden);
  const searched = unique([...searchFolders(env.PATH), path.dirname(process.execPath), '/usr/bin', '/bin']);
  const onPath = unique(searched.flatMap((folder) => realPath(folder) ?? [])).filter(surveyor.isAllowed);
  const possibleManagers = MANAGERS.map((manager) => ({
    ...manager,
    given: env[manager.variable] || path.join(home, manager.usual),
  }));
  const managers = possibleManagers.flatMap((manager) => {
    const root = realPath(manager.given);
    return root && surveyor.isAllowed(root) ? [{ ...manager, root }] : [];
  });
  const linked = followLinks(onPath, surveyor);

  const wanted = unique([
    ...managers.map(({ root }) => root),
    ...onPath.filter((folder) => !isSystem(folder)).flatMap((folder) => surveyor.aroundFolder(folder)),
    ...linked.wanted,
  ]).filter((file) => realPath(file) === file);
  const candidates = unique([...wanted, ...ownersMounts.flatMap((file) => realPath(file) ?? [])]);
  const shown = candidates.filter(
    (file) => !isSystem(file) && !candidates.some((other) => other !== file && isWithin(file, other)),
  );
  const isVisible = (file: string): boolean => isSystem(file) || shown.some((outer) => isWithin(file, outer));

  const installations = [
    ...wanted,
    ...onPath.map((folder) => path.dirname(folder)),
    ...managers.flatMap(({ root, installs }) => expand(root, installs)),
    '/usr/local',
  ];
  const credentials = unique(installations)
    .flatMap((folder) => CREDENTIAL_FILES.flatMap((name) => realPath(path.join(folder, name)) ?? []))
    .filter((file) => isVisible(file) && !isProgram(file) && !ownersMounts.includes(file));
  const routes = [...linked.links, ...onPath, ...searched, ...managers.map(({ given }) => given), ...ownersMounts];

  const searchPath = onPath.join(path.delimiter);
  const choices = managers.map(({ root, choice }) => path.join(root, choice));
  const tools = LAYER_TOOLS.flatMap((name) => findProgram(name, searchPath) ?? []);
  return {
    shown,
    links: new Map(
      unique(routes)
        .flatMap(linksOnTheWay)
        .filter(([link]) => !isVisible(link) && !isWithin(link, '/etc')),
    ),
    masked: unique([...credentials, ...hidden.filter(isVisible), ...[home].filter(isSystem)]),
    env: { ...Object.fromEntries(managers.map(({ variable, root }) => [variable, root])), PATH: searchPath },
    versions: [...tools, ...choices]
      .map((file) => `${realPath(file)} ${statOf(file)?.size} ${statOf(file)?.mtimeMs}`)
      .join('\n'),
    watched: unique([
      ...searched,
      ...possibleManagers.map(({ given }) => given),
      ...choices,
      ...credentials,
      // Where `npm login --global` would put a token.
      ...onPath.map((folder) => path.join(folder, '../etc/npmrc')),
    ]),
  };
}

/** Finds the toolchains on the PATH. The result is the same object until a program is installed or replaced. */
export function watchToolchains(
  env: NodeJS.ProcessEnv,
  ownersMounts: readonly string[],
): (hidden: readonly string[]) => Toolchains {
  const found = new Map<string, { toolchains: Toolchains; stamp: string }>();
  return (hidden) => {
    const key = hidden.join('\0');
    const known = found.get(key);
    if (known && known.stamp === stampOf(known.toolchains.watched)) return known.toolchains;
    const toolchains = findToolchains(env, ownersMounts, hidden);
    found.set(key, { toolchains, stamp: stampOf(toolchains.watched) });
    return toolchains;
  };
}

export function showsPath({ shown, links, masked }: Toolchains, file: string): boolean {
  const contains = (outer: string): boolean => isWithin(file, outer);
  return (isSystem(file) || [...shown, ...links.keys()].some(contains)) && !masked.some(contains);
}
