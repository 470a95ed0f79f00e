import { parseRemote } from '@slipway/contract/remote';
import { addressIn, isPublic, shareAddress } from '@slipway/system/addresses';

const PACKAGE_REGISTRIES = [
  ...['registry.npmjs.org', 'registry.yarnpkg.com', 'repo.yarnpkg.com', 'jsr.io', 'npm.jsr.io'],
  ...['pypi.org', 'files.pythonhosted.org', 'index.crates.io', 'static.crates.io'],
  ...['proxy.golang.org', 'sum.golang.org', 'rubygems.org', 'index.rubygems.org'],
  ...['repo.maven.apache.org', 'repo1.maven.org', 'plugins.gradle.org', 'api.nuget.org', 'repo.packagist.org'],
];

/** `host` is in lower case, with no final dot, and in brackets if it is an IPv6 address. */
export interface Destination {
  host: string;
  port: number;
}

/** Entries are `host`, `*.host` or either with `:port`. Without a port they stand for 80 and 443. */
export interface NetworkRules {
  /** From the machine's owner. An entry with no wildcard may lead to a private address. */
  owner: readonly string[];
  /** From the owner too, and stronger than any other entry. */
  deny: readonly string[];
  /** From the project, or its repository. */
  project: readonly string[];
  /** Never reachable. */
  codeHosts: readonly Destination[];
}

export interface Denial {
  text: string;
  nextStep: string;
}

const USUAL_PORTS = [80, 443];

export function destinationOf(url: URL): Destination {
  return {
    host: url.hostname.replace(/(?<!\.)\.+$/, ''),
    port: Number(url.port) || (url.protocol === 'http:' ? 80 : 443),
  };
}

export function hostAndPortOf(url: string): string {
  const { host, port } = destinationOf(new URL(url));
  return `${host}:${port}`;
}

export function codeHostsOf({ remote, apiUrl }: { remote: string; apiUrl: string | null }): Destination[] {
  const parsed = parseRemote(remote);
  const api = apiUrl ? [destinationOf(new URL(apiUrl))] : [];
  if (!parsed || parsed.kind === 'path') return api;
  if (parsed.kind === 'http') return [destinationOf(new URL(remote)), ...api];
  return [Number(parsed.port) || 22, ...USUAL_PORTS].map((port) => ({ host: parsed.hostname, port })).concat(api);
}

function matches(entry: string, { host, port }: Destination, { anyPort = false } = {}): boolean {
  const [, name = '', entryPort] = /^(.+?)(?::(\d+))?$/.exec(entry) ?? [];
  const portMatches = entryPort ? Number(entryPort) === port : anyPort || USUAL_PORTS.includes(port);
  return portMatches && (name.startsWith('*.') ? host.endsWith(name.slice(1)) : host === name);
}

const ownerNamesExactly = (rules: NetworkRules, destination: Destination): boolean =>
  rules.owner.some((entry) => !entry.startsWith('*') && matches(entry, destination));

const spell = ({ host, port }: Destination): string => (USUAL_PORTS.includes(port) ? host : `${host}:${port}`);

const codeHostDenial = (destination: Destination): Denial => ({
  text: `The sandbox may not reach ${spell(destination)}: it is the project's code host.`,
  nextStep: 'No setting allows it. Use the tools sync_worktree and push_branch.',
});

const privateDenial = (destination: Destination): Denial => ({
  text: `The sandbox may not reach ${spell(destination)}: it leads to a private or loopback address.`,
  nextStep: `To allow it, the runner's owner adds ${spell(destination)} to network.allow in runner.yml, and restarts Slipway.`,
});

/** Names that mean something only on a private network, wherever they are looked up. */
const PRIVATE_NAME = /^[^.]+$|\.(localhost|local|internal|home\.arpa)$/;

/** Decided before any lookup, since a name that is looked up could itself carry data out. */
export function judgeName(rules: NetworkRules, destination: Destination): Denial | undefined {
  const { host, port } = destination;
  const isCodeHost = rules.codeHosts.some(
    (codeHost) =>
      (host === codeHost.host && port === codeHost.port) ||
      // One machine or domain may serve a registry too, but only its owner can vouch for that.
      ((host === codeHost.host || host.endsWith(`.${codeHost.host}`)) && !ownerNamesExactly(rules, destination)),
  );
  if (isCodeHost) return codeHostDenial(destination);
  if (rules.deny.some((entry) => matches(entry, destination, { anyPort: true }))) {
    return {
      text: `The runner's owner has denied ${spell(destination)}.`,
      nextStep: 'They can remove it from network.deny in runner.yml.',
    };
  }
  const address = addressIn(host);
  if ((address ? !isPublic(address) : PRIVATE_NAME.test(host)) && !ownerNamesExactly(rules, destination))
    return privateDenial(destination);
  if ([...PACKAGE_REGISTRIES, ...rules.owner, ...rules.project].some((entry) => matches(entry, destination)))
    return undefined;
  return {
    text: `The sandbox may not reach ${spell(destination)}.`,
    nextStep: `To allow it, add ${spell(destination)} to network.allow, in .slipway.yml on the target branch or in the project's settings.`,
  };
}

export interface Addresses {
  /** The very ones that will be dialled. */
  found: readonly string[];
  codeHosts: ReadonlyArray<{ port: number; addresses: readonly string[] }>;
  /** The machine's own, which lead to its services even if they are public. */
  own: readonly string[];
}

export function judgeAddresses(
  rules: NetworkRules,
  destination: Destination,
  { found, codeHosts, own }: Addresses,
): Denial | undefined {
  const isVouchedFor = ownerNamesExactly(rules, destination);
  // A registry may share a content network or a mirror with the code host. Any other name for it is refused.
  const isRegistry =
    USUAL_PORTS.includes(destination.port) &&
    (isVouchedFor || PACKAGE_REGISTRIES.some((entry) => matches(entry, destination)));
  const isCodeHost = codeHosts.some(
    ({ port, addresses }) => shareAddress(found, addresses) && (port === destination.port || !isVouchedFor),
  );
  if (isCodeHost && !isRegistry) return codeHostDenial(destination);
  return isVouchedFor || (found.every(isPublic) && !shareAddress(found, own)) ? undefined : privateDenial(destination);
}
