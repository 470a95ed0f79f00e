import { constants } from 'node:os';
import type { Project } from '@slipway/contract/api/projects';
import type { Ticket } from '@slipway/contract/api/tickets';
import { stopsAllRuns } from '@slipway/contract/diagnoses';
import { hasCode, SlipwayError } from '@slipway/contract/errors';
import { noteIfPlain, type newProject } from './commands/project-options.ts';
import type { newTicket } from './commands/ticket-options.ts';
import { api, findLocalSlipway, hasChosenServer } from './connection.ts';
import { followTicket } from './follow.ts';
import { stopSignal } from './host/lifetime.ts';
import { SlipwayOnDemand } from './host/on-demand.ts';
import { note } from './output.ts';
import { renderEntries, showSettled } from './render/ticket.ts';

type NewProject = Awaited<ReturnType<typeof newProject>>;
type NewTicket = Awaited<ReturnType<typeof newTicket>>;

export async function runTicket(wanted: NewProject, draft: NewTicket): Promise<void> {
  const slipway = new SlipwayOnDemand();
  let key: string | undefined;

  const fileAndFollow = async (): Promise<Ticket> => {
    const ticket = await fileTicket(slipway, wanted, draft);
    key = ticket.key;
    await note(`Filed ${key} in ${ticket.project}.`);
    return followTicket(key, {
      onEntries: (entries) => note(renderEntries(entries, { brief: true })),
      onOutage: () => slipway.ensureUp(),
    });
  };
  try {
    const result = await Promise.race([stopSignal(), fileAndFollow()]);
    if (typeof result !== 'string') return await showSettled(result);
    process.exitCode = 128 + constants.signals[result];
    throw interrupted(key, slipway.isHostedHere);
  } finally {
    await slipway.close();
  }
}

async function fileTicket(slipway: SlipwayOnDemand, wanted: NewProject, draft: NewTicket): Promise<Ticket> {
  for (;;) {
    await slipway.ensureUp();
    let isFiling = false;
    try {
      await refuseIfNothingCanRun();
      const project = await ensureProject(wanted);
      await refuseIfAgentIsMissing(project, draft);
      isFiling = true;
      return await api('POST /tickets', { body: { ...draft, project: project.name } });
    } catch (error) {
      // Another `run` may have been the host, and just ended. A ticket that may have arrived is never sent again.
      const mayBeFiled = isFiling && error instanceof Error && error.cause && !hasCode(error.cause, 'ECONNREFUSED');
      if (mayBeFiled || hasChosenServer() || slipway.isHostedHere || (await findLocalSlipway())) throw error;
    }
  }
}

async function refuseIfNothingCanRun(): Promise<void> {
  const runners = (await api('GET /runners')).filter(({ online }) => online);
  const faults = runners.map(({ diagnoses }) => diagnoses.find(stopsAllRuns));
  const [fault] = faults;
  if (!fault || faults.includes(undefined)) return;
  const nextStep = fault.nextStep ?? 'Run `slipway doctor`.';
  throw new SlipwayError({ code: 'runner-not-ready', message: `No ticket can run. ${fault.detail}`, nextStep });
}

/** The ticket would wait for a runner that has its agent, and here somebody is waiting for the ticket. */
async function refuseIfAgentIsMissing({ name }: Project, { agent, command }: NewTicket): Promise<void> {
  if (command !== undefined) return;
  const runners = (await api('GET /runners')).filter(({ mode }) => mode !== 'removed');
  const wanted = agent ?? (await api('GET /projects/:name/settings', { params: { name } })).values.agent;
  const faults = runners.map(({ diagnoses }) =>
    diagnoses.find((one) => one.name === wanted && one.status === 'missing'),
  );
  const [fault] = faults;
  if (!fault || faults.includes(undefined)) return;
  throw new SlipwayError({
    code: 'agent-missing',
    message: fault.detail,
    nextStep: fault.nextStep ?? 'Run `slipway doctor`.',
  });
}

/** A repository that is already a project must be the one that the options describe. */
async function ensureProject(wanted: NewProject): Promise<Project> {
  const project = await api('POST /projects', { body: { ...wanted, reuse: true } });
  const { name } = project;
  await noteIfPlain(project, wanted.codeHost);
  for (const [field, option] of [
    ['codeHost', '--code-host'],
    ['apiUrl', '--api-url'],
  ] as const) {
    const value = wanted[field]?.replace(/\/+$/, '');
    if (value === undefined || value === project[field]?.replace(/\/+$/, '')) continue;
    throw new SlipwayError({
      code: 'project-differs',
      message: `This repository is the project ${name}, whose ${option} is ${project[field] ?? 'not set'}.`,
      nextStep: `Leave out ${option}, or change the project with \`slipway project set ${name} ${option} ${value}\` while Slipway is up.`,
    });
  }
  const { token, app } = wanted;
  return token || app ? api('PATCH /projects/:name', { params: { name }, body: { token, app } }) : project;
}

function interrupted(key: string | undefined, isHostedHere: boolean): SlipwayError {
  const problem = (message: string, nextStep: string) => new SlipwayError({ code: 'interrupted', message, nextStep });
  if (!key) return problem('Interrupted before the ticket was filed.', 'Run the command again.');
  const controls = `\`slipway ticket logs ${key} --follow\` follows it, and \`slipway ticket cancel ${key}\` cancels it.`;
  return isHostedHere
    ? problem(
        `Interrupted. ${key} is paused, and its files are kept.`,
        `It goes on at the next \`slipway up\`. Then ${controls}`,
      )
    : problem(`Interrupted. ${key} goes on in the Slipway that is up.`, controls);
}
