import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { isWithin } from '@slipway/system/folders';
import { findProgram, searchFolders } from '@slipway/system/programs';

export const SYSTEM_FOLDERS = ['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/opt', '/nix/store'];

/** Version managers whose programs need more than the folder on the PATH, and find it by a variable. */
const MANAGERS = {
  RUSTUP_HOME: '.rustup',
  PYENV_ROOT: '.pyenv',
  RBENV_ROOT: '.rbenv',
  ASDF_DATA_DIR: '.asdf',
  MISE_DATA_DIR: '.local/share/mise',
  VOLTA_HOME: '.volta',
};

const CREDENTIAL_FILES = ['etc/npmrc', '.npmrc', 'pip.conf', '.condarc', 'credentials', 'credentials.toml', '.env'];

/** A change in one of these makes a layer stale. */
const LAYER_TOOLS = ['node', 'npm', 'pnpm', 'yarn', 'bun', 'python3', 'uv', 'poetry', 'cargo', 'rustc', 'go', 'cc'];

export interface Toolchains {
  /** Shown read-only, at their own paths. */
  folders: readonly string[];
  /** Covered, though they lie within a shown folder. */
  masked: readonly string[];
  env: Readonly<Record<string, string>>;
  versions: string;
}

const realPath = (file: string): string | undefined => (existsSync(file) ? realpathSync.native(file) : undefined);

/** What a folder of programs needs around it. Never a home or a checkout, which hold more than a toolchain. */
function installationOf(folder: string, home: string): string {
  const [packages] = /^.*?\/node_modules(?=\/|$)/.exec(folder) ?? [];
  if (packages) return packages;
  const prefix = path.dirname(folder);
  const has = (name: string): boolean => existsSync(path.join(prefix, name));
  const isShared = isWithin(home, prefix) || prefix === path.join(home, '.local') || path.dirname(prefix) === '/';
  const isInstallation = /^s?bin$/.test(path.basename(folder)) && (has('lib') || has('libexec'));
  return isInstallation && !isShared && (!has('.git') || has('Cellar')) ? prefix : folder;
}

function linkedInstallations(folder: string, home: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isSymbolicLink())
    .flatMap((entry) => realPath(path.join(folder, entry.name)) ?? [])
    .filter((program) => statSync(program).isFile())
    .map((program) => {
      const installation = installationOf(path.dirname(program), home);
      return installation === path.dirname(program) ? program : installation;
    });
}

function findToolchains(env: NodeJS.ProcessEnv, shown: readonly string[], hidden: readonly string[]): Toolchains {
  const home = realPath(env.HOME ?? homedir()) ?? '/nonexistent';
  const isSystem = (folder: string): boolean => SYSTEM_FOLDERS.some((system) => isWithin(folder, system));
  const isAllowed = (folder: string): boolean =>
    !isWithin(home, folder) && !hidden.some((secret) => isWithin(folder, secret));

  const searched = [...searchFolders(env.PATH), path.dirname(process.execPath), '/usr/bin', '/bin'];
  const onPath = [...new Set(searched.flatMap((folder) => realPath(folder) ?? []))].filter(isAllowed);
  const managers = Object.entries(MANAGERS).flatMap(([name, usual]): Array<[string, string]> => {
    const root = realPath(env[name] ?? path.join(home, usual));
    return root && isAllowed(root) ? [[name, root]] : [];
  });
  const wanted = [
    ...managers.map(([, root]) => root),
    ...onPath.map((folder) => installationOf(folder, home)),
    ...onPath.filter((folder) => !/^\/usr\/s?bin$/.test(folder)).flatMap((folder) => linkedInstallations(folder, home)),
  ].filter(isAllowed);
  const candidates = [...new Set([...wanted, ...shown])].filter((folder) => !isSystem(folder));
  const folders = candidates.filter(
    (folder) => !candidates.some((other) => other !== folder && isWithin(folder, other)),
  );

  const credentials = [...new Set([...wanted, '/usr', '/usr/local'])].flatMap((folder) =>
    CREDENTIAL_FILES.map((name) => path.join(folder, name)).filter(existsSync),
  );
  const exposed = [home, ...hidden].filter(
    (secret) => isSystem(secret) || folders.some((folder) => isWithin(secret, folder)),
  );
  const searchPath = onPath.join(path.delimiter);
  const versions = LAYER_TOOLS.flatMap((name) => findProgram(name, searchPath) ?? []).map((program) => {
    const { size, mtimeMs } = statSync(program);
    return `${realPath(program)} ${size} ${mtimeMs}`;
  });
  return {
    folders,
    masked: [...credentials, ...exposed],
    env: { ...Object.fromEntries(managers), PATH: searchPath },
    versions: versions.join('\n'),
  };
}

/** Finds the toolchains on the PATH, and looks again whenever a program has been installed or replaced. */
export function watchToolchains(
  env: NodeJS.ProcessEnv,
  shown: readonly string[],
): (hidden: readonly string[]) => Toolchains {
  const found = new Map<string, Toolchains>();
  let lastStamp = '';
  return (hidden) => {
    const stamp = searchFolders(env.PATH)
      .map((folder) => existsSync(folder) && statSync(folder).mtimeMs)
      .join();
    if (stamp !== lastStamp) found.clear();
    lastStamp = stamp;
    const key = hidden.join('\0');
    const toolchains = found.get(key) ?? findToolchains(env, shown, hidden);
    found.set(key, toolchains);
    return toolchains;
  };
}
