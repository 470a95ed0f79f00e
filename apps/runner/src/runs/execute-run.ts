import { SlipwayError } from '@slipway/contract/errors';
import { agentKindOf } from '@slipway/contract/offer';
import { defaultSettings } from '@slipway/contract/settings';
import type { StartReport } from '@slipway/contract/work';
import { startServices } from '@slipway/project/commands';
import { serveDoor } from '@slipway/project/door/serve-door';
import { denialReporter, networkRulesFor, type Purpose } from '@slipway/project/environment';
import { afterMinutes, outOfTime } from '@slipway/project/time-limits';
import { learnIncludedSecrets } from '@slipway/worktree/included-files';
import { Checkpointer } from '../checkpoints/checkpointer.ts';
import { resumeHere } from '../checkpoints/resume.ts';
import { AgentRunner } from './agent-runner.ts';
import { aimAtCampaign, takeInProjectTarget } from './campaign.ts';
import { openWorktree, type OpenedWorktree } from './open-worktree.ts';
import { findPathDenials } from './path-denials.ts';
import { askAboutRewrite, BranchRewritten } from './peoples-commits.ts';
import { catchUp, commandContext, prepareWorktree } from './prepare.ts';
import type { Ending, RunContext, WorkingRun } from './run-context.ts';
import { checkSigning } from './signing.ts';
import { mergeTarget } from './steps/merge-target.ts';
import { makeEvidenceFolder } from './steps/screenshots.ts';
import { takeSteps } from './steps/take-steps.ts';
import { Stopwatch } from './stopwatch.ts';

/** A run, from fetch to push. `dispatchedBy` is a moment after its dispatch; no older fetch will do. */
export async function executeRun(context: RunContext, dispatchedBy: number): Promise<Ending> {
  const { project, signal } = context;
  const stopwatch = new Stopwatch(dispatchedBy);

  const limitTo = (minutes: number): NodeJS.Timeout => afterMinutes(minutes, () => context.stop(outOfTime(minutes)));
  // The repository's own limit, which can only be lower, is known after the fetch.
  const timeLimits = [limitTo(project.access.settings.limits?.minutes ?? defaultSettings.limits.minutes)];

  try {
    context.enter('fetch');
    const plan = await aimAtCampaign(context, await project.plan(dispatchedBy, signal));
    stopwatch.lap('fetch');
    timeLimits.push(limitTo(plan.settings.limits.minutes));

    context.enter('worktree');
    const { worktree, report } = await openWorktree(context, plan, stopwatch);
    stopwatch.lap('worktree');
    const enter: RunContext['enter'] = (phase, details) => {
      context.enter(phase, details);
      checkpointer.onPhase(phase);
    };
    const run = { ...context, plan, worktree, enter };
    const checkpointer = new Checkpointer(run);
    let ending: Ending | undefined;
    try {
      return (ending = await workIn(run, report, stopwatch));
    } catch (error) {
      if (error instanceof BranchRewritten) return (ending = await askAboutRewrite(run, error));
      throw limitError(worktree.active.keeper.limitHit(), plan.settings.limits, error) ?? error;
    } finally {
      let releasing: Promise<void> | undefined;
      const release = (): Promise<void> => (releasing ??= project.worktrees.release(worktree));
      await checkpointer.finish(ending, () => void release().catch(() => {}));
      await release();
    }
  } finally {
    timeLimits.forEach(clearTimeout);
  }
}

function limitError(
  hit: 'memoryMb' | 'processes' | undefined,
  limits: Record<'memoryMb' | 'processes', number>,
  cause: unknown,
): SlipwayError | undefined {
  if (!hit || !(cause instanceof SlipwayError) || cause.code !== 'agent-failed') return undefined;
  const limit = hit === 'memoryMb' ? `${limits.memoryMb} MB of memory` : `${limits.processes} processes`;
  return new SlipwayError({
    code: 'resource-limit',
    message: `The run reached its limit of ${limit}. ${cause.message}`,
    nextStep: `Raise limits.${hit} in the project's settings, then retry. Its files are kept.`,
  });
}

/** Opens the door, prepares the worktree and starts its services; and ends all of that afterwards. */
async function workIn(run: WorkingRun, report: OpenedWorktree['report'], stopwatch: Stopwatch): Promise<Ending> {
  const { worktree, plan, machine, transcript, progress, link, lease } = run;
  const { active, record } = worktree;
  active.keeper.limit(plan.settings.limits);
  const [door] = await Promise.all([
    active.keeper.door(),
    learnIncludedSecrets(active.folder, record.included, run.secrets),
    checkSigning(run),
  ]);
  const arrivalNotes = await resumeHere(run, { isUsed: report.worktree === 'reused' });
  const agent = new AgentRunner(run, door);

  let purpose: Purpose = 'run';
  const onDenial = denialReporter((event) => transcript.emit(event));
  progress.onText = (text) => findPathDenials(text, active.surroundings).forEach(onDenial);
  const stopServing = serveDoor(door, {
    routes: agent.routes,
    onDenial,
    rules() {
      const rules = networkRulesFor(purpose, machine, plan);
      return { ...rules, owner: [...rules.owner, ...agent.directHosts] };
    },
  });
  const servicesEnd = new AbortController();
  const services: Promise<unknown>[] = [];
  const reportStart = (start?: StartReport): void =>
    void link
      .call('updateRun', {
        ...lease,
        branch: record.branch,
        start,
        agent: agentKindOf(run.assignment.ticket.agent ?? plan.settings.agent),
      })
      .catch(() => {});

  try {
    const prepare = () => prepareWorktree(run, (next) => (purpose = next));
    const earlierNotes = [...arrivalNotes, await catchUp(run)];
    const merge = (await takeInProjectTarget(run)) ?? (await mergeTarget(run, earlierNotes.some(Boolean)));
    const notes = [...earlierNotes, merge?.note, await prepare()].filter((note) => note !== undefined);
    makeEvidenceFolder(active);
    stopwatch.lap('prepare');
    if (Object.keys(plan.settings.services).length > 0) {
      run.enter('services');
      const signal = AbortSignal.any([run.signal, servicesEnd.signal]);
      await startServices({ ...(await commandContext(run, 'run')), signal }, plan.settings.services, (gone) =>
        services.push(gone),
      );
      stopwatch.lap('services');
    }
    await active.warm(agent.agent.sandboxKind);
    stopwatch.lap('sandbox');
    // After the agent has been started, so that it does not wait for this.
    setImmediate(() => {
      reportStart({ ...report, steps: stopwatch.steps });
      run.onStarted();
    });
    return await takeSteps(run, agent, { notes, merge, prepareAgain: prepare });
  } finally {
    servicesEnd.abort();
    await Promise.all(services);
    stopServing();
  }
}
