const PASSED_ON = /^(LANG|LANGUAGE|LC_\w+|TZ)$/;
const CERTIFICATES =
  /^(NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR)|(CURL|REQUESTS)_CA_BUNDLE|GIT_SSL_CAINFO|PIP_CERT|CARGO_HTTP_CAINFO)$/;
const REGISTRIES = /^(npm_config_registry|COREPACK_NPM_REGISTRY|PIP_INDEX_URL|UV_DEFAULT_INDEX|GOPROXY)$/i;

export interface MachineSettings {
  env: Record<string, string>;
  /** Files that `env` names. */
  files: string[];
  /** As `host:port`. */
  registries: string[];
}

/** The machine's locale, certificates and registries, without their credentials. */
export async function readMachineSettings(machineEnv: NodeJS.ProcessEnv): Promise<MachineSettings> {
  const settings: MachineSettings = { env: { LANG: 'C.UTF-8' }, files: [], registries: [] };
  for (const [name, value] of Object.entries(machineEnv)) {
    if (!value) continue;
    if (PASSED_ON.test(name) || CERTIFICATES.test(name)) settings.env[name] = value;
    if (CERTIFICATES.test(name) && !value.startsWith('/etc/')) settings.files.push(value);
    if (REGISTRIES.test(name) && URL.canParse(value)) {
      const url = Object.assign(new URL(value), { username: '', password: '' });
      settings.env[name] = url.href;
      settings.registries.push(`${url.hostname}:${url.port || (url.protocol === 'http:' ? 80 : 443)}`);
    }
  }
  return settings;
}
