import { existsSync } from 'node:fs';
import type { Writable } from 'node:stream';
import { findCredentials, learnCredentials, type Credentials } from '@slipway/agents/credentials';
import { ALL_APIS } from '@slipway/agents/model-apis';
import { SlipwayError } from '@slipway/contract/errors';
import type { RunEvent } from '@slipway/contract/events';
import { startServices } from '@slipway/project/commands';
import { serveDoor } from '@slipway/project/door/serve-door';
import { denialReporter, networkRulesFor, variablesFor } from '@slipway/project/environment';
import { Gateway } from '@slipway/project/gateway/gateway';
import type { Plan } from '@slipway/project/plan';
import { spawnOnTerminal } from '@slipway/project/terminal';
import { Transcript } from '@slipway/project/transcript';
import type { Mount, Variables } from '@slipway/sandbox/sandbox';
import { waitFor } from '@slipway/system/processes';
import { KnownSecrets } from '@slipway/system/secrets';
import { shellQuote } from '@slipway/system/shell';
import { REMOTE_BRANCHES } from '@slipway/worktree/clone/clone';
import { copyContents } from '@slipway/worktree/layers/attach';
import { layerFolder, layerParts } from '@slipway/worktree/layers/layer';
import { partsOf } from '@slipway/worktree/layout';
import { readRecord } from '@slipway/worktree/record';
import type { Worktree } from '@slipway/worktree/worktree';
import type { GuardRecord } from '../layout.ts';
import { openProcessTable } from '../siblings/process-table.ts';
import { Sessions } from '../siblings/sessions.ts';
import type { GuardProject } from './guard-project.ts';
import { checkCanSignIn, launchFor } from './launch.ts';
import { acquire, guardRecordOf, refuseIfInUse, writeGuardRecord } from './open.ts';
import { realPathMounts } from './real-paths.ts';

export interface SandboxedCommand {
  argv: readonly string[];
  /** Where its standard output goes. */
  output: Writable;
}

function gatewayFor({ keys }: Credentials, secrets: KnownSecrets, budgetUsd: number): Gateway {
  let spentUsd = 0;
  const message = `This session has reached its budget of $${budgetUsd}, which is limits.usd. Opening it again renews that.`;
  const account = {
    get leftUsd() {
      return budgetUsd - spentUsd;
    },
    catchUp: async () => {},
    spend: ({ costUsd }: { costUsd: number }) => void (spentUsd += costUsd),
    exhausted: () => new SlipwayError({ code: 'budget-exhausted', message, nextStep: 'Open the worktree again.' }),
  };
  // A person is there to read the agent's own complaint.
  const ignore = (): void => {};
  const mask = (text: string): string => secrets.mask(text);
  return new Gateway({ keys, account, mask, onActivity: ignore, onBudgetExhausted: ignore, onHopeless: ignore });
}

/** The sandbox never holds the person's own terminal: it gets one of its own, and this passes the bytes on. */
async function attach(
  { active, record }: Worktree,
  { argv, output }: SandboxedCommand,
  { env, mounts, signal }: { env: Variables; mounts: readonly Mount[]; signal: AbortSignal },
): Promise<number> {
  const { stdin, stdout, stderr } = process;
  const isTerminal = stdin.isTTY && stdout.isTTY;
  const size = () => ({ rows: stdout.rows || 24, columns: stdout.columns || 80 });
  const { running, resize } = isTerminal
    ? spawnOnTerminal(active, {
        command: `exec ${argv.map(shellQuote).join(' ')}`,
        terminal: { ...size(), name: process.env.TERM ?? 'xterm' },
        env: { ...env, COLORTERM: process.env.COLORTERM ?? '' },
        mounts,
        label: record.key,
      })
    : { running: active.spawn('program', argv, env, mounts), resize: () => {} };
  const onResize = (): void => resize(size());
  if (isTerminal) stdin.setRawMode(true);
  stdout.on('resize', onResize);
  stdin.pipe(running.stdin);
  running.stdout.pipe(output, { end: false });
  running.stderr.pipe(stderr, { end: false });
  // With nobody reading, the command would wait for ever to write.
  output.once('error', () => running.kill());
  try {
    return await waitFor(running, signal);
  } finally {
    stdout.off('resize', onResize);
    stdin.unpipe(running.stdin).pause();
    if (isTerminal) stdin.setRawMode(false);
  }
}

async function serve(
  project: GuardProject,
  plan: Plan,
  worktree: Worktree,
  command: SandboxedCommand,
  mounts: readonly Mount[],
): Promise<number> {
  const { machine, log, signal } = project.guard;
  const { active } = worktree;
  const [credentials, door, env] = await Promise.all([
    findCredentials(process.env),
    active.keeper.door(),
    variablesFor('run', active, plan),
  ]);
  const secrets = new KnownSecrets();
  learnCredentials(credentials, secrets);
  const launch = launchFor(worktree, command.argv, credentials, door.url);
  const { handle } = gatewayFor(credentials, secrets, plan.settings.limits.usd);
  // The screen is the agent's, so these wait until it has ended.
  const notices: RunEvent[] = [];
  const transcript = new Transcript(secrets, (events) =>
    notices.push(...events.filter(({ type }) => type === 'notice')),
  );
  const rules = networkRulesFor('run', machine, plan);
  const stopServing = serveDoor(door, {
    routes: Object.fromEntries(ALL_APIS.map((api) => [api, handle])),
    rules: () => ({ ...rules, owner: [...rules.owner, ...launch.directHosts] }),
    onDenial: denialReporter((event) => transcript.emit(event)),
  });
  const ended = new AbortController();
  try {
    active.keeper.limit(plan.settings.limits);
    const services = { active, env, mounts, transcript, signal: AbortSignal.any([signal, ended.signal]) };
    await startServices(services, plan.settings.services, () => {});
    return await attach(
      worktree,
      { ...command, argv: launch.argv },
      { env: { ...env, ...launch.env }, mounts, signal },
    );
  } finally {
    ended.abort();
    stopServing();
    notices.forEach(log);
  }
}

/** A worktree that was made for use outside has none of its layer's caches yet. */
async function bringInside(project: GuardProject, name: string, record: GuardRecord): Promise<void> {
  const folder = project.folderOf(name);
  const { layer } = await readRecord(folder);
  const caches = layer && layerParts(layerFolder(project.clone.folders, layer.id)).home;
  if (caches && existsSync(caches) && (record.method === 'copy' || record.method === 'reflink'))
    await copyContents(caches, partsOf(folder).home, record.method, project.guard.signal);
  await writeGuardRecord(folder, { ...record, isSandboxed: true });
}

/** Before a worktree is made for an agent that could not reach its model. */
export const checkCanStart = async (argv: readonly string[]): Promise<void> =>
  checkCanSignIn(argv, await findCredentials(process.env));

/** Runs a command in a worktree's full sandbox, and returns its exit code. It gives up the project's lock meanwhile. */
export async function runInSandbox(project: GuardProject, name: string, command: SandboxedCommand): Promise<number> {
  const { primary, guard, access } = project;
  const folder = project.folderOf(name);
  refuseIfInUse(project, name);
  const record = guardRecordOf(primary, folder);
  if (!record.isSandboxed) await bringInside(project, name, record);
  const plan = project.latestPlan ?? (await project.planEvenOffline());

  const sessions = new Sessions(guard.home, openProcessTable());
  const { pid } = process;
  const id = `guard-${pid}`;
  const checkout = { root: partsOf(folder).tree, kind: 'worktree' as const, primary };
  const started = sessions.table.read(pid)?.started ?? 0;
  const worktree = await acquire(project, name);
  try {
    sessions.write({ id, agent: 'guard', pid, started, family: [pid], checkout, blockedBy: null });
    // The agent cannot fetch.
    await project.clone.pin(name, [plan.target]);
    await worktree.active.attempt('git update-ref "$1" "$2"', [`${REMOTE_BRANCHES}${access.target}`, plan.target]);
    await project.unlock();
    return await serve(project, plan, worktree, command, record.hasRealPaths ? realPathMounts(worktree.active) : []);
  } finally {
    await project.worktrees.release(worktree);
    sessions.remove(id);
  }
}
