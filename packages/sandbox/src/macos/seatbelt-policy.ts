import type { MacOSSandboxParams } from '@anthropic-ai/sandbox-runtime/dist/sandbox/macos-sandbox-utils.js';
import { isWithin } from '@slipway/system/folders';
import type { Toolchains } from '../machine/toolchains.ts';
import type { Policy } from '../sandbox.ts';

/** Seatbelt lets a process read whatever is not denied. These are the places where people's files are. */
const PEOPLES_FOLDERS = ['/Users', '/Volumes', '/private/tmp', '/private/var/folders', '/private/var/root'];

export interface MacSurroundings {
  home: string;
  /** The machine's settings, as sandboxes get them. */
  settingsFolder: string;
  toolchains: Pick<Toolchains, 'shown' | 'masked' | 'links'>;
}

export type SeatbeltPolicy = Omit<MacOSSandboxParams, 'command'>;

export const unreadableFolders = (home: string, hidden: readonly string[]): string[] => [
  ...PEOPLES_FOLDERS,
  home,
  ...hidden,
];

/** Every path goes in a literal list, so that brackets or a star in a folder's name are not taken as a pattern. */
export function seatbeltPolicy(policy: Policy, { home, settingsFolder, toolchains }: MacSurroundings): SeatbeltPolicy {
  const sources = (writable: boolean): string[] =>
    policy.mounts.filter((mount) => (mount.writable ?? false) === writable).map(({ source }) => source);
  const [writable, readOnly] = [sources(true), sources(false)];
  const hasNetwork = policy.network === 'keeper';
  return {
    readConfig: {
      denyOnly: [],
      literalDenyOnly: [...unreadableFolders(home, policy.hidden), ...toolchains.masked],
      literalAllowWithinDeny: [
        ...toolchains.shown,
        ...toolchains.links.keys(),
        settingsFolder,
        ...readOnly,
        ...writable,
      ],
    },
    writeConfig: {
      allowOnly: [],
      literalAllowOnly: [...writable, '/dev/null', '/dev/stdout', '/dev/stderr', '/dev/tty', '/dev/fd'],
      denyWithinAllow: [],
      literalDenyWithinAllow: readOnly.filter((file) => writable.some((outer) => isWithin(file, outer))),
    },
    needsNetworkRestriction: true,
    // A project's tests listen on ports of their own choosing. This opens all of loopback, the door included.
    allowLocalBinding: hasNetwork,
    allowUnixSockets: hasNetwork ? writable : [],
    allowPty: hasNetwork,
    binShell: '/bin/bash',
  };
}
