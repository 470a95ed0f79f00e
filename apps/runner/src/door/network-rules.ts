import { isIP } from 'node:net';
import { parseRemote } from '@slipway/contract/remote';
import ipaddr from 'ipaddr.js';

export const PACKAGE_REGISTRIES = [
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
  return { host: url.hostname.replace(/\.+$/, ''), port: Number(url.port) || (url.protocol === 'http:' ? 80 : 443) };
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
  if ([...PACKAGE_REGISTRIES, ...rules.owner, ...rules.project].some((entry) => matches(entry, destination)))
    return undefined;
  return {
    text: `The sandbox may not reach ${spell(destination)}.`,
    nextStep: `To allow it, add ${spell(destination)} to network.allow, in .slipway.yml on the target branch or in the project's settings.`,
  };
}

export const addressIn = (host: string): string | undefined => {
  const bare = host.replace(/^\[|\]$/g, '');
  return isIP(bare) ? bare : undefined;
};

const canonical = (address: string): string => ipaddr.process(address).toString();

/** Documentation ranges lead nowhere private, and some networks use them for their mirrors. */
const DOCUMENTATION = ['192.0.2.0/24', '198.51.100.0/24', '203.0.113.0/24'].map((range) => ipaddr.parseCIDR(range));

function isPublic(address: string): boolean {
  const parsed = ipaddr.process(address);
  return (
    parsed.range() === 'unicast' || (parsed.kind() === 'ipv4' && DOCUMENTATION.some((range) => parsed.match(range)))
  );
}

/** Decided on the very addresses that will be dialled. `codeHostAddresses` are the code host's, on the same port. */
export function judgeAddresses(
  rules: NetworkRules,
  destination: Destination,
  addresses: readonly string[],
  codeHostAddresses: readonly string[],
): Denial | undefined {
  const sharesCodeHost = addresses.some((address) => codeHostAddresses.map(canonical).includes(canonical(address)));
  // A registry may share a content network or a mirror with the code host. Any other name for it is refused.
  const isRegistry = [...PACKAGE_REGISTRIES, ...rules.owner].some((entry) => matches(entry, destination));
  if (sharesCodeHost && !(isRegistry && USUAL_PORTS.includes(destination.port))) return codeHostDenial(destination);
  if (addresses.every(isPublic) || ownerNamesExactly(rules, destination)) return undefined;
  return {
    text: `The sandbox may not reach ${spell(destination)}: it leads to a private or loopback address.`,
    nextStep: `To allow it, the runner's owner adds ${spell(destination)} to network.allow in runner.yml, and restarts Slipway.`,
  };
}
