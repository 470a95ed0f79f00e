import type { Team } from '../team.ts';

export async function seed({ api }: Team): Promise<void> {
  await api('POST /tokens', { body: { name: 'Release script' } });
}
