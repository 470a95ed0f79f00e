import type { GiteaUser } from '../gitea.ts';
import { LABELS, type Desk } from './issue-store.ts';

/** The issues of a repository on a real Gitea, which gets the usual labels. The first person must be its owner. */
export async function createGiteaDesk(repository: string, people: [GiteaUser, ...GiteaUser[]]): Promise<Desk> {
  const [owner] = people;
  const as = (login: string) => (people.find((person) => person.login === login) ?? owner).request;
  const issues = `/repos/${repository}/issues`;
  const labelIds = new Map<string, number>();
  for (const name of LABELS) {
    const { id } = await owner.request<{ id: number }>('POST', `/repos/${repository}/labels`, {
      name,
      color: '#00aabb',
    });
    labelIds.set(name, id);
  }
  const change = (by: string, id: string, fields: object) => as(by)('PATCH', `${issues}/${id}`, fields);
  const label: Desk['label'] = (by, id, name) => as(by)('POST', `${issues}/${id}/labels`, { labels: [name] });

  return {
    open: async (by, fields) => String((await as(by)<{ number: number }>('POST', issues, fields)).number),
    label,
    unlabel: (by, id, name) => as(by)('DELETE', `${issues}/${id}/labels/${labelIds.get(name)}`),
    assign: (by, id, login) => change(by, id, { assignees: [login] }),
    edit: change,
    comment: (by, id, body) => as(by)('POST', `${issues}/${id}/comments`, { body }),
    deleteComment: (_, commentId) => owner.request('DELETE', `${issues}/comments/${commentId}`),
    close: (by, id) => change(by, id, { state: 'closed' }),
    reopen: (by, id) => change(by, id, { state: 'open' }),
    block: (id, blockerId) =>
      owner.request('POST', `${issues}/${id}/dependencies`, {
        ...{ owner: owner.login, repo: repository.split('/')[1], index: Number(blockerId) },
      }),
    raisePriority: (id) => label(owner.login, id, 'priority: high'),
  };
}
