import { isIP } from 'node:net';
import ipaddr from 'ipaddr.js';

/** Documentation ranges lead nowhere private, and some networks use them for their mirrors. */
const DOCUMENTATION = ['192.0.2.0/24', '198.51.100.0/24', '203.0.113.0/24'].map((range) => ipaddr.parseCIDR(range));
const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');
const NAT64 = ipaddr.parseCIDR('64:ff9b::/96');

export function addressIn(host: string): string | undefined {
  const bare = host.replace(/^\[|\]$/g, '');
  return isIP(bare) ? bare : undefined;
}

/** An IPv6 address that only carries an IPv4 address counts as that one. */
function parse(address: string): ipaddr.IPv4 | ipaddr.IPv6 {
  const parsed = ipaddr.process(address);
  return parsed.kind() === 'ipv6' && parsed.match(NAT64)
    ? ipaddr.fromByteArray(parsed.toByteArray().slice(-4))
    : parsed;
}

export function isPublic(address: string): boolean {
  const parsed = parse(address);
  if (parsed.kind() === 'ipv6') return parsed.range() === 'unicast' && parsed.match(GLOBAL_IPV6);
  return parsed.range() === 'unicast' || DOCUMENTATION.some((range) => parsed.match(range));
}

export function shareAddress(some: readonly string[], others: readonly string[]): boolean {
  const known = new Set(some.map((address) => parse(address).toString()));
  return others.some((address) => known.has(parse(address).toString()));
}

/** Where cloud machines get their credentials. The last two are AWS's over IPv6 and Alibaba Cloud's. */
export const isLinkLocalOrMetadata = (address: string): boolean =>
  parse(address).range() === 'linkLocal' || shareAddress([address], ['fd00:ec2::254', '100.100.100.200']);
