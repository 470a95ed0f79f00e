import type { Team } from '../team.ts';

export async function seed({ api }: Team): Promise<void> {
  await api('PUT /people/:name/budget', { params: { name: 'admin' }, body: { budgetUsd: 400 } });
}
