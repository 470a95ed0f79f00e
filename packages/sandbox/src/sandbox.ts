import type { Server } from 'node:net';
import type { Diagnosis } from '@slipway/contract/work';
import type { Running } from '@slipway/system/processes';

export interface Mount {
  source: string;
  /** Where the sandbox sees it. Use `seenAs`: not every platform can move a path. */
  target: string;
  writable?: boolean;
}

/** All that a confined process gets besides the machine's toolchains. Later mounts lie over earlier ones. */
export interface Policy {
  mounts: readonly Mount[];
  cwd: string;
  /** `keeper` shares the keeper's loopback, on which the door listens. */
  network: 'keeper' | 'none';
  /** Paths that stay unseen even where a toolchain's folder contains them. */
  hidden: readonly string[];
  /**
   * Gives the process real pipes, with standard error merged into standard output. Node's own are sockets, on which
   * `echo > /dev/stderr` fails.
   */
  mergedPipes?: boolean;
}

export type Variables = Readonly<Record<string, string>>;

/** A sandbox for one command. It can be built long before the command is known. */
export interface Sandbox {
  /** `exited` rejects if the sandbox could not be built. No descendant outlives the command or this process. */
  run(argv: readonly string[], env?: Variables): Running;
  /** Resolves once `run` would start at once, or would fail. */
  built: Promise<void>;
  /** False once it has died, or a toolchain has changed since it was built. Ask before using one that has waited. */
  isCurrent(): boolean;
  discard(): void;
}

export interface Overlay {
  lower: string;
  upper: string;
  work: string;
  merged: string;
}

export interface ResourceLimits {
  memoryMb: number;
  processes: number;
}

/** The only way out of a keeper's sandboxes: sockets that listen inside and are served by this process. */
export interface Door {
  /** The address of `main` as the sandbox sees it. It may carry a credential. */
  url: string;
  /** Its address as a proxy, where that differs. */
  proxyUrl?: string;
  main: Server;
  /** By port: stand-ins for the services on the machine's own loopback that its owner allows. */
  relays: ReadonlyMap<number, Server>;
}

/**
 * Holds what the sandboxes of one worktree share: its overlays and its loopback. There must be one per active
 * worktree, since a second mount of an upper folder succeeds and corrupts the first one's view.
 */
export interface Keeper {
  sandbox(policy: Policy): Sandbox;
  /** Opened on first use, and closed with the keeper. */
  door(): Promise<Door>;
  /** Caps all its sandboxes together, where the machine offers cgroups. */
  limit(limits: ResourceLimits): void;
  /** Which limit has been hit since they were set, if any. */
  limitHit(): keyof ResourceLimits | undefined;
  /** Resolves once every sandbox has ended. The next keeper of the same overlays waits until they are unmounted. */
  close(): Promise<void>;
}

export interface Sandboxes {
  startKeeper(overlays?: readonly Overlay[]): Promise<Keeper>;
  /** Whether a sandbox can see a path of the machine's own. */
  shows(path: string, hidden: readonly string[]): boolean;
  /** Changes when a toolchain does. */
  toolchainVersions(): string;
  /** Hosts of the registries that the machine is set up with, as `host:port`. */
  registries: readonly string[];
  /** What `doctor` says of this machine's sandboxes, beyond whether they start. */
  notes: readonly Diagnosis[];
}

export interface SandboxOptions {
  /** A private folder for the files that every sandbox gets. */
  folder: string;
  env: NodeJS.ProcessEnv;
  /** More paths that the machine's owner shows, read-only. */
  mounts: readonly string[];
  /** The owner's exact `host:port` entries for private addresses. Those on loopback get a relay. */
  privateHosts: readonly string[];
}

export const seenAs = (source: string, target: string): string => (process.platform === 'linux' ? target : source);

export const SANDBOX_HOME = '/slipway/home';
export const LOOPBACK_NAMES = ['localhost', '127.0.0.1', '[::1]'];
