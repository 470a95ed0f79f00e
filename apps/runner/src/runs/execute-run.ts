import { SlipwayError } from '@slipway/contract/errors';
import type { Phase } from '@slipway/contract/events';
import { agentKindOf } from '@slipway/contract/offer';
import { defaultSettings } from '@slipway/contract/settings';
import type { StartReport } from '@slipway/contract/work';
import { Refusal } from '@slipway/worktree/hand-off/refusal';
import { learnIncludedSecrets } from '@slipway/worktree/included-files';
import { Checkpointer } from '../checkpoints/checkpointer.ts';
import { resumeHere } from '../checkpoints/resume.ts';
import { serveDoor } from '../door/serve-door.ts';
import { denialReporter, networkRulesFor, type Purpose } from '../projects/environment.ts';
import { AgentRunner } from './agent-runner.ts';
import { answeredBy, answerFor } from './answered.ts';
import { aimAtCampaign, takeInProjectTarget } from './campaign.ts';
import { checkAndPush, type Ending } from './check-and-push.ts';
import { startServices } from './commands.ts';
import { openWorktree, type OpenedWorktree } from './open-worktree.ts';
import { findPathDenials } from './path-denials.ts';
import { catchUp, commandContext, prepareWorktree } from './prepare.ts';
import { promptFor } from './prompt.ts';
import type { RunContext, WorkingRun } from './run-context.ts';
import { Stopwatch } from './stopwatch.ts';
import { afterMinutes, outOfTime } from './time-limits.ts';

/** How often a refusal goes back to the agent. */
const MENDING_ROUNDS = 2;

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
    const enter = (phase: Phase): void => {
      context.enter(phase);
      checkpointer.onPhase(phase);
    };
    const run = { ...context, plan, worktree, enter };
    const checkpointer = new Checkpointer(run);
    let ending: Ending | undefined;
    try {
      return (ending = await workIn(run, report, stopwatch));
    } catch (error) {
      throw limitError(worktree.active.keeper.limitHit(), plan.settings.limits, error) ?? error;
    } finally {
      await checkpointer.finish(ending);
      await project.worktrees.release(worktree);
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
    const notes = [
      ...arrivalNotes,
      await catchUp(run),
      await takeInProjectTarget(run),
      await prepareWorktree(run, (next) => (purpose = next)),
    ].filter((note) => note !== undefined);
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
    return await doTheWork(run, agent, notes);
  } finally {
    servicesEnd.abort();
    await Promise.all(services);
    stopServing();
  }
}

async function doTheWork(run: WorkingRun, agent: AgentRunner, notes: readonly string[]): Promise<Ending> {
  const { assignment, worktree, progress, transcript } = run;
  const ask = async (prompt: { whole: string; resumed: string }): Promise<void> => {
    run.enter('agent');
    const answer = await agent.turn(prompt);
    progress.answer = answer && run.secrets.mask(answer);
    await worktree.update({ answered: answeredBy(run, progress.answer) });
  };

  const { answered } = worktree.record;
  if (assignment.publishOnly || answerFor(run, answered)) progress.answer = answered?.answer ?? null;
  else await ask(promptFor(assignment, notes));

  for (let round = 0; ; round++) {
    try {
      return await checkAndPush(run);
    } catch (error) {
      if (!(error instanceof Refusal) || !agent.agent.converses || assignment.publishOnly || round === MENDING_ROUNDS)
        throw error;
      transcript.notice('warning', error.message, 'The agent is asked to mend this.');
      const note = run.secrets.mask(
        `Your work was not pushed. ${error.message} ${error.nextStep} Then give your account of the whole change again.`,
      );
      await ask({ whole: promptFor(assignment, [note]).whole, resumed: note });
    }
  }
}
