// How a pull request is ensured, whatever the host.
import { hasCode, toProblem } from '@slipway/contract/errors';
import type { CodeHost, PullRequest, PullRequestDraft } from './code-host.ts';
import { pullRefused } from './host-errors.ts';
import { mergeText, type PullRequestText, type TextLimits } from './pull-request-text.ts';
import { RetryLaterError } from './retry-later.ts';

const LIST_LAG_MS = 2000;

export interface HostedPull extends PullRequest, PullRequestText {
  target: string;
}

/** What an adapter provides. Titles go in and come out without the mark of a draft. */
export interface Pulls {
  textLimits: TextLimits;
  read(number: number): Promise<HostedPull>;
  /** Those from this repository's own branch, in any state, newest first. */
  find(draft: PullRequestDraft): Promise<HostedPull[]>;
  create(fields: PullRequestText & { branch: string; target: string; draft: boolean }): Promise<HostedPull>;
  edit(pull: HostedPull, changes: Partial<PullRequestText & { target: string }>): Promise<HostedPull>;
  close(number: number): Promise<HostedPull>;
  readBranchHead: CodeHost['readBranchHead'];
}

export const toPullRequest = ({ number, url, draft, state, head }: PullRequest): PullRequest => ({
  number,
  url,
  draft,
  state,
  head,
});

export function pullOperations(
  pulls: Pulls,
): Pick<CodeHost, 'ensurePullRequest' | 'readPullRequest' | 'ensureClosed' | 'ensureTarget' | 'readBranchHead'> {
  return {
    async ensurePullRequest(draft) {
      const found = await findPull(pulls, draft);
      return toPullRequest(await (found ? updatePull(pulls, found, draft) : createPull(pulls, draft)));
    },
    readPullRequest: async (number) => toPullRequest(await pulls.read(number)),
    async ensureClosed(number) {
      const pull = await pulls.read(number);
      return toPullRequest(pull.state === 'open' ? await pulls.close(number) : pull);
    },
    async ensureTarget(number, { from, to }) {
      const pull = await pulls.read(number);
      if (pull.state === 'open' && pull.target === from) await pulls.edit(pull, { target: to });
    },
    readBranchHead: pulls.readBranchHead,
  };
}

async function findPull(pulls: Pulls, draft: PullRequestDraft): Promise<HostedPull | undefined> {
  const found = await pulls.find(draft);
  const open = found.filter(({ state }) => state === 'open');
  // A person may have moved it to another target.
  if (open.length > 0 || found.length === 0) return open.find(({ target }) => target === draft.target) ?? open[0];

  // After a lost reply, a person may have merged or declined this very work before we look again.
  const tip = await pulls.readBranchHead(draft.branch);
  return tip === null ? found[0] : found.find(({ head }) => head === tip);
}

async function createPull(pulls: Pulls, draft: PullRequestDraft): Promise<HostedPull> {
  const { branch, target, drafts = 'required' } = draft;
  let pull: HostedPull;
  try {
    pull = await pulls.create({ ...mergeText(draft, pulls.textLimits), branch, target, draft: drafts !== 'never' });
  } catch (error) {
    if (hasCode(error, 'drafts-unsupported') && drafts === 'preferred') {
      return createPull(pulls, { ...draft, drafts: 'never' });
    }
    if (!hasCode(error, 'pull-request-exists')) throw error;
    const found = await findPull(pulls, draft);
    if (!found) throw new RetryLaterError(toProblem(error), new Date(Date.now() + LIST_LAG_MS));
    return updatePull(pulls, found, draft);
  }
  if (pull.draft || drafts !== 'required') return pull;
  throw pullRefused(
    'drafts-unsupported',
    `The code host was asked for a draft, but opened ${pull.url} as an ordinary pull request.`,
  );
}

async function updatePull(pulls: Pulls, pull: HostedPull, draft: PullRequestDraft): Promise<HostedPull> {
  if (pull.state !== 'open') return pull;
  const { title, body } = mergeText(draft, pulls.textLimits, pull);
  const changes = { ...(title !== pull.title && { title }), ...(body !== pull.body && { body }) };
  return Object.keys(changes).length === 0 ? pull : pulls.edit(pull, changes);
}
