import { branchName } from '@slipway/contract/branch-name';
import type { Ticket } from '@slipway/contract/api/tickets';
import { SlipwayError } from '@slipway/contract/errors';

import type { GuardProject } from '@slipway/guard/worktrees/guard-project';
import { pushWorktree, type Pushed } from '@slipway/guard/worktrees/push';
import { newTicket, type TicketOptions } from '../commands/ticket-options.ts';
import { api } from '../connection.ts';
import { note, show } from '../output.ts';
import { renderTicket } from '../render/ticket.ts';
import { withWorktree, type RepoOption } from './run-guard.ts';

export interface PushOptions extends RepoOption {
  approve?: string[];
}

async function noteWhatIsLeft({ uncommitted }: Pushed): Promise<void> {
  if (uncommitted.length > 0) await note(`Not committed, and so not pushed: ${uncommitted.join(', ')}.`);
}

export async function push(name: string, options: PushOptions): Promise<void> {
  const pushed = await withWorktree(name, options, (project) =>
    pushWorktree(project, { name, approved: options.approve ?? [] }),
  );
  await noteWhatIsLeft(pushed);
  await show(pushed, ({ commit, branch }) => `Pushed ${commit.slice(0, 8)} to ${branch}.`);
}

async function projectAt(guarded: GuardProject, wanted: string | undefined): Promise<string> {
  const fitting = (await api('GET /projects')).filter(
    (project) => guarded.hasRemote(project.remote) && (wanted ?? project.name) === project.name,
  );
  const [only, ...others] = fitting;
  if (only && others.length === 0) return only.name;
  throw new SlipwayError({
    code: 'no-project',
    message: `${only ? 'Several projects have' : wanted ? `No project called ${wanted} has` : 'No project has'} the remote ${guarded.access.remote}.`,
    nextStep: only ? 'Choose one with `--project NAME`.' : 'Add the checkout with `slipway project add PATH`.',
  });
}

/** A ticket starts from its branch if the remote has that. So it waits in the backlog until the commits are there. */
export async function makeTicket(
  name: string,
  title: string,
  options: PushOptions & TicketOptions & { project?: string },
): Promise<void> {
  const draft = await newTicket(title, options);
  let filed: Ticket | undefined;
  const pushed = await withWorktree(name, options, async (guarded) => {
    const project = await projectAt(guarded, options.project);
    const { values } = await api('GET /projects/:name/settings', { params: { name: project } });
    const destination = async (): Promise<string> => {
      filed = await api('POST /tickets', { body: { ...draft, project, backlog: true } });
      return branchName(values.branch, filed);
    };
    return pushWorktree(guarded, { name, approved: options.approve ?? [], destination });
  }).catch(async (error: unknown) => {
    if (filed) await api('POST /tickets/:key/cancel', { params: { key: filed.key } });
    throw error;
  });
  await noteWhatIsLeft(pushed);
  await show(await api('POST /tickets/:key/start', { params: { key: filed?.key ?? '' } }), renderTicket);
}
