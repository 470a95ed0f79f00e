import type { MonthlyUsage, usageRoutes, UsageShare } from '@slipway/contract/api/usage';
import type { ProjectSettings } from '@slipway/contract/settings';
import { addUsage, NO_USAGE, type Usage } from '@slipway/contract/usage';
import type { Database } from '@slipway/store/database';
import type { Context } from '../context.ts';
import type { RouteHandlers } from '../http/routes.ts';
import { findPerson } from '../people/change.ts';
import { BUDGET_TOPIC } from './budgets.ts';
import { monthOf } from './record.ts';

const NOBODY = '(nobody)';

function sharesOf(uses: readonly [string, Usage][], budgets: ReadonlyMap<string, number | null>): UsageShare[] {
  const sums = new Map([...budgets].flatMap(([name, usd]) => (usd === null ? [] : [[name, NO_USAGE] as const])));
  for (const [name, usage] of uses) sums.set(name, addUsage(sums.get(name) ?? NO_USAGE, usage));
  return [...sums]
    .map(([name, usage]) => ({ name, ...usage, budgetUsd: budgets.get(name) ?? null }))
    .toSorted((one, other) => other.costUsd - one.costUsd || one.name.localeCompare(other.name));
}

async function readMonth(db: Database, month: string): Promise<MonthlyUsage> {
  const [rows, projects, people] = await Promise.all([
    db.monthlyUsage.findMany({ where: { month } }),
    db.project.findMany({ where: { isRemoved: false }, select: { name: true, settings: true } }),
    db.person.findMany({ select: { id: true, name: true, budgetUsd: true } }),
  ]);
  const names = new Map(people.map(({ id, name }) => [id, name]));
  const uses = rows.map(({ project, personId, costUsd, input, cached, output }) => ({
    project,
    person: names.get(personId) ?? NOBODY,
    usage: { costUsd, tokens: { input, cached, output } },
  }));
  return {
    month,
    ...uses.map(({ usage }) => usage).reduce(addUsage, NO_USAGE),
    projects: sharesOf(
      uses.map(({ project, usage }) => [project, usage]),
      new Map(projects.map(({ name, settings }) => [name, (settings as ProjectSettings).budgets?.monthUsd ?? null])),
    ),
    people: sharesOf(
      uses.map(({ person, usage }) => [person, usage]),
      new Map(people.map(({ name, budgetUsd }) => [name, budgetUsd])),
    ),
  };
}

export const usageHandlers = ({ db, signals, live }: Context): RouteHandlers<keyof typeof usageRoutes> => ({
  'GET /usage': ({ query }) => readMonth(db, query.month ?? monthOf(new Date())),

  async 'PUT /people/:name/budget'({ params, body: { budgetUsd } }) {
    const { id, name } = await findPerson(db, params.name);
    await db.person.update({ where: { id }, data: { budgetUsd } });
    signals.emit('wake', BUDGET_TOPIC);
    live.publish({ type: 'people' });
    return { name, budgetUsd };
  },
});
