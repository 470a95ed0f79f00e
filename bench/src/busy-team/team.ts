import type { RouteInput } from '@slipway/contract/api/routes';
import { startGitHubFake } from '@slipway/testkit/github-fake';
import { git } from '@slipway/testkit/repositories';
import { startServe } from '@slipway/testkit/serve';
import { repeat } from '../measure/time.ts';
import type { SimulatedRun } from '../simulated/runner.ts';
import { joinMachine, MACHINE_NAMES, type Machine } from './machines.ts';
import { BODY, TITLES } from './sample-work.ts';
import { stories, type Story } from './stories.ts';

const TOKEN = 'ghp_fake-token-for-the-busy-team';
/** The first is on the GitHub fake, and the others are plain git remotes. */
const PROJECTS = ['storefront', 'billing-api', 'internal-tools-and-reporting'] as const;
const PRIORITIES = ['normal', 'high', 'normal', 'normal', 'urgent', 'normal', 'low'] as const;

type NewTicket = Partial<RouteInput<'POST /tickets'>['body']>;
export type Team = Awaited<ReturnType<typeof startBusyTeam>>;

/** The built server, filled through its API and the runner protocol. The machines and their work are simulated. */
export async function startBusyTeam() {
  const env = { SLIPWAY_NOTIFY_PRIVATE_HOSTS: '127.0.0.1' };
  const [server, github] = await Promise.all([startServe({ env }), startGitHubFake({ token: TOKEN })]);
  const { api, url } = server;
  const keys: Record<string, string[]> = {};
  const mergedKeys = new Set<string>();
  const remotes = new Map<string, string>();
  const runs = new Map<string, SimulatedRun>();
  const machines: Machine[] = [];
  let filed = 0;

  /** Files a ticket, and has the machine that gets it act out the story. Without one, it must be a ticket that waits. */
  async function file(group: string, fields: NewTicket = {}, story?: Story): Promise<string> {
    const number = filed++;
    const title = TITLES[number % TITLES.length] as string;
    const usual = { project: PROJECTS[number % 3] as string, title, body: BODY, priority: PRIORITIES[number % 7] };
    const { key, project } = await api('POST /tickets', { body: { ...usual, ...fields } });
    (keys[group] ??= []).push(key);
    if (!story) return key;
    await server.waitFor(key, () => runs.has(key));
    const push = async (branch: string): Promise<string> => {
      const bare = remotes.get(project) as string;
      const head = await git(bare, 'commit-tree', 'main^{tree}', '-p', 'main', '-m', key);
      await git(bare, 'branch', branch, head);
      return head;
    };
    await story(runs.get(key) as SimulatedRun, { number, push });
    return key;
  }
  const close = async (): Promise<void> => {
    for (const machine of machines) machine.close();
    await server.stop();
    await github.close();
  };

  for (const name of MACHINE_NAMES) {
    const onRun = (run: SimulatedRun): void => void runs.set(run.assignment.ticket.key, run);
    machines.push(await joinMachine({ url, api, name, mergedKeys, onRun }));
  }
  for (const name of PROJECTS) {
    const { cloneUrl, bare } = await github.createRepository(`acme/${name}`);
    remotes.set(name, bare);
    const host = name === PROJECTS[0] ? ({ codeHost: 'github', apiUrl: github.apiUrl, token: TOKEN } as const) : {};
    await api('POST /projects', { body: { source: cloneUrl, name, ...host } });
  }
  for (const role of ['admin', 'member', 'viewer'] as const) {
    await api('POST /invitations', { body: { email: `new-${role}@example.com`, role } });
  }
  for (const [name, mode] of [
    ['laptop-2', 'paused'],
    ['build-18', 'draining'],
  ] as const) {
    await api('PUT /runners/:name/mode', { params: { name }, body: { mode } });
  }
  for (const machine of machines.filter(({ name }) => /^laptop-[678]/.test(name))) machine.close();

  await file('working', { runnerLabels: ['gpu'] }, stories.working);
  await repeat(2, async () => {
    const key = await file('held', {}, stories.held);
    await api('POST /tickets/:key/decline', { params: { key } });
  });
  await repeat(6, async () => mergedKeys.add(await file('merged', { project: PROJECTS[1] }, stories.merged)));
  await api('POST /sweeps', { body: { dryRun: true } });
  await file('review', { project: PROJECTS[0], title: TITLES[0] }, stories.review);
  const counts = { review: 6, failed: 2, approval: 1, plan: 1, question: 2, working: 26 };
  for (const [name, count] of Object.entries(counts)) {
    await repeat(count, () => file(name, {}, stories[name as keyof typeof counts]));
  }
  for (const runner of ['gpu-1', 'gpu-1', 'laptop-2', 'laptop-7', 'old-desktop']) await file('queued', { runner });
  await file('queued', { runnerLabels: ['windows'] });
  await repeat(34, () => file('backlog', { backlog: true }));
  for (const machine of machines.filter(({ name }) => !/^laptop-[678]/.test(name))) {
    await machine.reportDisk(keys.held ?? []);
  }
  return { server, api, github, machines, keys, file, close };
}
