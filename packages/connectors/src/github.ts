import { z } from 'zod';
import type { CodeHost } from './code-host.ts';
import { expectInvalid, tryChecks } from './connection-check.ts';
import { pullOperations, type HostedPull, type Pulls } from './ensure-pull.ts';
import { githubCi } from './github-ci.ts';
import { githubFeedback } from './github-feedback.ts';
import { readGitHubStatuses } from './github-statuses.ts';
import { unlessMissing, type HostApi } from './host-api.ts';
import { REPOSITORY, type RepositoryName } from './hosted-repository.ts';
import { pullSchema, toHostedPull } from './github-shapes.ts';
import { followRepository } from './writable-repository.ts';

const PULLS = `${REPOSITORY}/pulls`;
const PULL = `${PULLS}/{pull_number}`;

const refSchema = z.object({ object: z.object({ sha: z.string() }) });
const permissionSchema = z.object({ permission: z.string() });

export function createGitHubHost(api: HostApi, remoteName: RepositoryName): CodeHost {
  const { name, checkWritable } = followRepository(api, remoteName);
  const onePull = async (route: string, fields: object): Promise<HostedPull> =>
    toHostedPull(await api(route, { ...name, ...fields }, pullSchema));

  async function checkAccess(): Promise<void> {
    await checkWritable();
    // A fine-grained token can see a repository and yet not its pull requests.
    await api(`GET ${PULLS}`, { ...name, per_page: 1 }, z.array(pullSchema));
  }

  const pulls: Pulls = {
    textLimits: { title: 256, body: 65_536 },
    read: (number) => onePull(`GET ${PULL}`, { pull_number: number }),
    async find({ branch }) {
      await checkWritable();
      return (await api.all(`GET ${PULLS}`, { ...name, head: `${name.owner}:${branch}`, state: 'all' }, pullSchema))
        .filter(({ head, base }) => head.ref === branch && head.repo?.id === base.repo?.id)
        .map(toHostedPull);
    },
    create: ({ branch, target, ...fields }) => onePull(`POST ${PULLS}`, { ...fields, head: branch, base: target }),
    edit: ({ number }, { target, ...text }) => onePull(`PATCH ${PULL}`, { pull_number: number, ...text, base: target }),
    close: (number) => onePull(`PATCH ${PULL}`, { pull_number: number, state: 'closed' }),
    async readBranchHead(branch) {
      const asked = api(`GET ${REPOSITORY}/git/ref/{ref}`, { ...name, ref: `heads/${branch}` }, refSchema);
      return (await unlessMissing(asked))?.object.sha ?? null;
    },
  };

  const readPermission = (username: string) =>
    unlessMissing(
      api(`GET ${REPOSITORY}/collaborators/{username}/permission`, { ...name, username }, permissionSchema),
    );
  const ci = githubCi(api, name);
  const grant = (permission: string): string =>
    `Give the token or App the permission "${permission}". A classic token needs the scope "repo".`;

  return {
    ...pullOperations(pulls),
    ...githubFeedback(api, name),
    checkAccess,
    readStatuses: (numbers) => readGitHubStatuses(api, name, numbers),
    readCi: ci.read,
    // GitHub reports Maintain as write, and Triage as read.
    canWrite: async (login) => /^(write|admin)$/.test((login && (await readPermission(login))?.permission) ?? ''),
    testConnection: (target) =>
      tryChecks([
        [{ name: 'See the repository' }, checkWritable],
        [
          { name: 'Open and comment on pull requests', grant: grant('Pull requests: write') },
          () => expectInvalid(onePull(`POST ${PULLS}`, { title: 'Test', head: target, base: target })),
        ],
        [
          {
            name: 'See who may write',
            required: false,
            grant: "Give the token's owner write access to the repository.",
          },
          () => readPermission(name.owner),
        ],
        [
          { name: 'Read commit statuses', required: false, grant: grant('Commit statuses: read') },
          () => ci.readStatuses(target),
        ],
        [{ name: 'Read check runs', required: false, grant: grant('Checks: read') }, () => ci.readCheckRuns(target)],
        [
          { name: "Read failed jobs' logs", required: false, grant: grant('Actions: read') },
          () => api(`GET ${REPOSITORY}/actions/runs`, { ...name, per_page: 1 }, z.unknown()),
        ],
      ]),
  };
}
