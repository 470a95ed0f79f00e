import type { RunEvent } from '@slipway/contract/events';
import type { LeaseState } from '@slipway/contract/runner-protocol';
import { defaultSettings, type Settings } from '@slipway/contract/settings';
import { Transcript } from '@slipway/project/transcript';
import { KnownSecrets } from '@slipway/system/secrets';
import { collectAllWork } from '@slipway/worktree/hand-off/collect';
import type { Signer } from '@slipway/worktree/hand-off/sign';
import { asAgent, neverAborted, type TestProject } from '../../../packages/worktree/test/test-project.ts';
import { pushWhenFree, takeWork } from '../src/runs/publish.ts';
import type { WorkingRun } from '../src/runs/run-context.ts';
import { toolsFor } from '../src/runs/tools.ts';

export type TestRun = Awaited<ReturnType<typeof startRun>>;

/** A run with a real worktree and the real tools. Only the server is a stand-in. */
export async function startRun(project: TestProject, settings: Partial<Settings> = {}, signer?: Signer) {
  const worktree = await project.addWorktree();
  const { key, branch, base } = worktree.record;
  const server = {
    lease: 'held' as LeaseState,
    approved: [] as string[],
    updates: [] as object[],
    onHeartbeat: async (): Promise<unknown> => undefined,
  };
  const events: RunEvent[] = [];
  const secrets = new KnownSecrets();
  const access = { ...project.access, target: 'main' };
  const run = {
    lease: { runId: 'run-1', attempt: 1 },
    assignment: { firstRunId: 'run-1', ticket: { key, externalKey: 'ENG-7', approved: server.approved } },
    project: { clone: project.clone, access, surroundings: project.surroundings, author: () => signer },
    machine: { owner: {} },
    plan: {
      access,
      projectTarget: base,
      targetBranch: 'main',
      target: base,
      settings: { ...defaultSettings, ...settings },
    },
    link: {
      async call(operation: string, input: object) {
        if (operation !== 'heartbeat') return void server.updates.push(input);
        await server.onHeartbeat();
        return [server.lease];
      },
    },
    worktree,
    secrets,
    transcript: new Transcript(secrets, (written) => events.push(...written)),
    signal: neverAborted,
  } as unknown as WorkingRun;

  const work = 'work() { mkdir -p "$(dirname "$1")"; echo "${2:-$1}" >"$1"; git add "$1"; git commit -qm "$1"; }';
  return {
    worktree,
    branch,
    server,
    events,
    /** In the script, `work FILE [CONTENT]` commits a file. */
    agent: (script: string) => asAgent(worktree, `branch=${branch}; ${work}\n${script}`),
    call: (tool: string) => toolsFor(run)[tool]!.call(),
    /** As if an earlier run had asked about a rewritten branch, and a person had answered. */
    goOnFrom: (to: string) => worktree.update({ rewrite: { from: worktree.record.remoteHead!, to, askedIn: 'run-0' } }),
    /** What the runner does once the agent has exited. */
    finish: async () =>
      pushWhenFree(run, await takeWork(run, await collectAllWork(worktree, 'Do the ticket', neverAborted))),
  };
}
