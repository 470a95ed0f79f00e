import { homedir } from 'node:os';
import path from 'node:path';
import { findProgram } from '@slipway/system/programs';
import ini from 'ini';
import * as toml from 'smol-toml';
import { Carrier, isTable, type Rules, type Table } from './carrier.ts';
import { realPath } from './paths.ts';

// No rule names a proxy: a sandbox's proxy is its door, which goes on through the machine's.

const VARIABLES: Rules = [
  [/^(LANG|LANGUAGE|LC_\w+|TZ|SSL_CERT_DIR|PIP_TRUSTED_HOST|UV_NATIVE_TLS|(PYENV|RBENV)_VERSION)$/, 'plain'],
  [/^GO(PRIVATE|NOPROXY|NOSUMDB|INSECURE)$/, 'plain'],
  [/^(NODE_EXTRA_CA_CERTS|SSL_CERT_FILE|(CURL|REQUESTS)_CA_BUNDLE|GIT_SSL_CAINFO|PIP_CERT)$/, 'certificates'],
  [/^(CARGO_HTTP_CAINFO|YARN_HTTPS_CA_FILE_PATH|p?npm_config_cafile)$/i, 'certificates'],
  [/^(p?npm_config_registry|COREPACK_NPM_REGISTRY|YARN_(NPM_REGISTRY_SERVER|REGISTRY))$/i, 'urls'],
  [/^((PIP|UV)_(EXTRA_)?INDEX_URL|UV_(DEFAULT_)?INDEX|GOPROXY|GOSUMDB|CARGO_REGISTRIES_\w+_INDEX)$/, 'urls'],
];
/** These say where the settings files are. */
const PLACES = /^(XDG_CONFIG_HOME|GOENV|(PIP|UV)_CONFIG_FILE|CARGO_HOME|npm_config_(global|user)config)$/i;
const NPM: Rules = [
  [/^(@[^:]+:)?registry$/, 'urls'],
  [/^cafile$/, 'certificates'],
  [/^(ca|strict-ssl|nodedir|audit|fund|omit-lockfile-registry-resolved|replace-registry-host)$/, 'plain'],
];
const PIP: Rules = [
  [/^\w+\.(extra[-_])?index[-_]url$/, 'urls'],
  [/^\w+\.cert$/, 'certificates'],
  [/^\w+\.(trusted[-_]host|timeout)$/, 'plain'],
];
const UV: Rules = [
  [/^(index\.url|(pip\.)?(extra-)?index-url)$/, 'urls'],
  [/^(index\.(name|default|explicit)|native-tls|index-strategy|allow-insecure-host)$/, 'plain'],
];
const CARGO: Rules = [
  [/^(source\.[^.]+\.registry|registries\.[^.]+\.index)$/, 'urls'],
  [/^http\.cainfo$/, 'certificates'],
  [/^(source\.[^.]+\.replace-with|registry\.default|registries\.[^.]+\.protocol)$/, 'plain'],
];
const MISE: Rules = [[/^tools\.[^.]+(\.version)?$/, 'plain']];

/** Tools that take no variable for their settings, and look in the folders above a project instead. */
export const FOUND_FROM_ABOVE = ['.cargo', '.tool-versions'];

export const isSettingsVariable = (name: string): boolean =>
  PLACES.test(name) || VARIABLES.some(([names]) => names.test(name));

export interface MachineSettings {
  env: Record<string, string>;
  /** Contents by name, to be written to the folder that `env` names. */
  files: Record<string, string>;
  /** More paths of the machine's own that `env` names. */
  mounts: string[];
  /** As `host:port`. */
  registries: string[];
  /** Settings files that are there but could not be read. */
  unreadable: string[];
}

function merge(earlier: Table, later: Table): Table {
  const merged = Object.entries(later).map(([name, value]) => {
    const before = earlier[name];
    return [name, isTable(before) && isTable(value) ? merge(before, value) : value] as const;
  });
  return { ...earlier, ...Object.fromEntries(merged) };
}

/** Python's dialect: a colon may stand for the equals sign, and an indented line continues a value. */
const parsePip = (text: string): Table =>
  ini.parse(text.replace(/\r?\n[ \t]+(?=[^\s#;])/g, ' ').replace(/^([\w-]+)\s*:/gm, '$1='));

/** Not `ini.stringify`, whose quotes pip would take as part of a value. */
const writePip = (sections: Table): string =>
  Object.entries(sections)
    .flatMap(([section, values]) => [
      `[${section}]\n`,
      ...Object.entries(values as Table).map(([name, value]) => `${name} = ${String(value)}\n`),
    ])
    .join('');

/**
 * The machine's locale, certificates, registries and default tool versions, without their credentials. They rank
 * below a project's own files, as they do outside. `folder` is where sandboxes will see `files`.
 */
export function readMachineSettings(machineEnv: NodeJS.ProcessEnv, folder: string): MachineSettings {
  const carrier = new Carrier(folder);
  const home = machineEnv.HOME ?? homedir();
  const config = machineEnv.XDG_CONFIG_HOME || path.join(home, '.config');
  const carryFiles = (files: Array<string | undefined>, parse: (text: string) => Table, rules: Rules): Table =>
    carrier.carry(files.map((file) => (file && carrier.read(file, parse)) || {}).reduce(merge, {}), rules);
  const npmVariable = (name: string): string | undefined =>
    machineEnv[`npm_config_${name}`] ?? machineEnv[`NPM_CONFIG_${name.toUpperCase()}`];

  const go = carryFiles([machineEnv.GOENV ?? path.join(config, 'go/env')], ini.parse, VARIABLES);
  const env = { LANG: 'C.UTF-8', ...go, ...carrier.carry({ ...machineEnv }, VARIABLES) } as Record<string, string>;

  const node = realPath(findProgram('node', machineEnv.PATH) ?? process.execPath) ?? process.execPath;
  const npmFiles = [
    npmVariable('globalconfig') ?? path.join(node, '../../etc/npmrc'),
    npmVariable('userconfig') ?? path.join(home, '.npmrc'),
  ];
  // A variable that is not itself carried over may be a token, so no setting is filled in from one.
  const parseNpm = (text: string): Table => ini.parse(text.replace(/\$\{HOME\}|(?<==\s*)~(?=\/)/g, () => home));
  env.NPM_CONFIG_GLOBALCONFIG = carrier.give('npmrc', ini.stringify(carryFiles(npmFiles, parseNpm, NPM)));

  const pipFiles = ['/etc/pip.conf', path.join(home, '.pip/pip.conf'), path.join(config, 'pip/pip.conf')];
  const pip = carryFiles([...pipFiles, machineEnv.PIP_CONFIG_FILE], parsePip, PIP);
  env.PIP_CONFIG_FILE = carrier.give('pip.conf', writePip(pip));

  const uvFiles = ['/etc/uv/uv.toml', path.join(config, 'uv/uv.toml'), machineEnv.UV_CONFIG_FILE];
  carrier.give('uv/uv.toml', toml.stringify(carryFiles(uvFiles, toml.parse, UV)));
  env.XDG_CONFIG_DIRS = folder;

  const cargoHome = machineEnv.CARGO_HOME ?? path.join(home, '.cargo');
  const cargoFiles = ['config.toml', 'config'].map((name) => path.join(cargoHome, name));
  carrier.give('.cargo/config.toml', toml.stringify(carryFiles(cargoFiles, toml.parse, CARGO)));

  const mise = carryFiles([path.join(config, 'mise/config.toml')], toml.parse, MISE);
  if (mise.tools) env.MISE_GLOBAL_CONFIG_FILE = carrier.give('mise.toml', toml.stringify(mise));
  const toolVersions = carrier.read(path.join(home, '.tool-versions'), (text) => text);
  if (toolVersions) carrier.give('.tool-versions', toolVersions);

  const { files, registries, unreadable } = carrier;
  const mounts = env.SSL_CERT_DIR?.split(path.delimiter).filter((entry) => path.isAbsolute(entry)) ?? [];
  return { env, files, mounts, registries: [...registries], unreadable };
}
