import type { Client } from '@slipway/contract/client';
import { resolveSettings } from '@slipway/contract/resolve-settings';
import type { Hold, SweepReport, WorktreeReport } from '@slipway/contract/retention';
import { PROTOCOL_VERSION } from '@slipway/contract/runner-protocol';
import type { Diagnosis } from '@slipway/contract/work';
import { connectSimulatedRunner, type SimulatedRun } from '../simulated/runner.ts';
import { sampleDiff } from './sample-work.ts';

const GIGABYTE = 1e9;
const DAY_MS = 86_400_000;
export const daysAgo = (days: number): string => new Date(Date.now() - days * DAY_MS).toISOString();

export const MACHINE_NAMES = [
  ...Array.from({ length: 18 }, (_, index) => `build-${String(index + 1).padStart(2, '0')}`),
  ...Array.from({ length: 8 }, (_, index) => `laptop-${index + 1}`),
  'gpu-1',
  'mac-mini',
  'eu-central-1b-spot-c7i-4xlarge-0a1b2c3d4e5f6a7b8.runners',
  'old-desktop',
];

const healthy = (name: string, detail: string): Diagnosis => ({
  name,
  status: 'ok',
  essential: true,
  detail,
  nextStep: null,
});
const noSandbox: Diagnosis = {
  name: 'sandbox',
  status: 'missing',
  essential: true,
  detail: 'bubblewrap cannot create a user namespace.',
  nextStep: 'Run `slipway doctor --fix` on this machine.',
};

const UNPUSHED: Hold = { kind: 'unpushed-commits', detail: '2 commits exist only here.' };
const UNTRACKED: Hold = { kind: 'untracked-files', detail: '1 file is not in git: notes/findings.md' };

export type Machine = Awaited<ReturnType<typeof joinMachine>>;

interface MachineOptions {
  url: string;
  api: Client;
  name: string;
  mergedKeys: ReadonlySet<string>;
  onRun: (run: SimulatedRun) => void;
}

/** A runner that joins and reports as a real one does, about a disk that it does not have. */
export async function joinMachine({ url, api, name, mergedKeys, onRun }: MachineOptions) {
  const number = MACHINE_NAMES.indexOf(name);
  const invite = await api('POST /runner-invites', { body: {} });
  const { token } = await api('POST /runners', { body: { token: invite.token, name, protocol: PROTOCOL_VERSION } });
  const worktrees: WorktreeReport[] = [];
  const isMac = name === 'mac-mini';

  const sweep = (dryRun: boolean, age = 0): SweepReport => ({
    trigger: age > 0 ? 'schedule' : 'request',
    dryRun,
    startedAt: daysAgo(age),
    ms: 240 + number * 31,
    removed: [{ ticket: `STOR-${900 + number}`, bytes: 0.21 * GIGABYTE }],
    kept: worktrees.map(({ ticket, holds, dueAt }) => ({ ticket, holds, dueAt })),
    unmanaged: [],
    warnings: [],
    bytesFreed: 0.21 * GIGABYTE,
  });

  const runner = await connectSimulatedRunner(
    {
      url,
      token,
      slots: name.startsWith('build') ? 2 + (number % 3) : 1,
      greeting: {
        version: '0.1.0',
        platform: isMac ? 'darwin arm64' : 'linux x64',
        diagnoses: [healthy('git', 'git 2.47.1'), name === 'old-desktop' ? noSandbox : healthy('sandbox', 'It works.')],
        offer: { sandbox: isMac ? 'seatbelt' : 'bubblewrap', labels: name === 'gpu-1' ? ['gpu'] : [] },
      },
      handlers: {
        locateRemote: ({ source }) => ({ remote: source }),
        inspectRemote: ({ source }) => ({ remote: source, checkout: null, target: 'main' }),
        readSettings: ({ project }) => resolveSettings({ project: project.settings }),
        steerRun: () => ({ delivered: true }),
        readDiff: () => sampleDiff,
        findMerged: ({ tickets }) => tickets.map(({ key }) => key).filter((key) => mergedKeys.has(key)),
        sweep: ({ dryRun }) => sweep(dryRun),
        inspectWorktree: () => ({
          holds: [UNPUSHED, UNTRACKED],
          changed: { count: 0, names: [] },
          untracked: { count: 1, names: ['notes/findings.md'] },
          branches: [{ name: 'work', tip: 'c'.repeat(40), count: 2, subjects: ['Add a test', 'Round each line'] }],
          stashes: [],
          fingerprint: 'loss',
        }),
      },
    },
    (run) => {
      const { ticket, project, slot } = run.assignment;
      const path = `/var/lib/slipway/repos/${project.name}.tickets/slot-${slot}/${ticket.key}/tree`;
      const times = { createdAt: daysAgo(0.1), usedAt: daysAgo(0), inspectedAt: null, dueAt: null };
      const bytes = (0.03 + ((number * 7 + slot) % 20) / 25) * GIGABYTE;
      worktrees.push({ ticket: ticket.key, project: project.name, slot, path, bytes, holds: [], ...times });
      onRun(run);
    },
  );

  async function reportDisk(heldKeys: string[]): Promise<void> {
    const held = { holds: [UNPUSHED, UNTRACKED], createdAt: daysAgo(24), usedAt: daysAgo(21), dueAt: daysAgo(18) };
    for (const worktree of worktrees.filter(({ ticket }) => heldKeys.includes(ticket))) {
      Object.assign(worktree, held, { inspectedAt: daysAgo(0) });
    }
    const removed = { removedAt: daysAgo(2), expiresAt: daysAgo(-28), removedBy: 'sweep', discarded: [] };
    const ticket = `STOR-${900 + number}`;
    const archive = { id: ticket, ticket, project: 'storefront', path: `/archives/${ticket}`, bytes: 48e3, ...removed };
    await runner.call('reportWorktrees', { keys: null, worktrees, archives: number % 5 === 0 ? [archive] : [] });
    const use = {
      worktrees: worktrees.reduce((sum, { bytes }) => sum + bytes, 0),
      archives: 48e3,
      layers: 2.4 * GIGABYTE,
      clones: 0.9 * GIGABYTE,
      spares: 0.2 * GIGABYTE,
      free: (number === 4 ? 3 : 60 + number * 9) * GIGABYTE,
    };
    const storage = { use, budgetBytes: null, minFreeBytes: 5 * GIGABYTE, nextSweepAt: daysAgo(-0.03), unmanaged: [] };
    await runner.call('reportStorage', storage);
    if (number % 3 === 0) await runner.call('reportSweep', sweep(false, 0.04 * (number + 1)));
  }

  return { ...runner, name, reportDisk };
}
