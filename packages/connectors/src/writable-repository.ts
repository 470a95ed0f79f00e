import { z } from 'zod';
import type { HostApi } from './host-api.ts';
import { archived } from './host-errors.ts';
import { REPOSITORY, type RepositoryName } from './hosted-repository.ts';

const repositorySchema = z.object({ name: z.string(), owner: z.object({ login: z.string() }), archived: z.boolean() });

/**
 * For GitHub and Gitea. A transferred repository redirects from its old name, but filters and writes need the new one,
 * so each check brings `name` up to date.
 */
export function followRepository(
  api: HostApi,
  remoteName: RepositoryName,
): { name: RepositoryName; checkWritable: () => Promise<void> } {
  const name = { ...remoteName };
  async function checkWritable(): Promise<void> {
    const repository = await api(`GET ${REPOSITORY}`, { ...remoteName }, repositorySchema);
    Object.assign(name, { owner: repository.owner.login, repo: repository.name });
    if (repository.archived) throw archived(`${name.owner}/${name.repo}`);
  }
  return { name, checkWritable };
}
