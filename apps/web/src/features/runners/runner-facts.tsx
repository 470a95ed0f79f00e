import type { Runner } from '@slipway/contract/api/runners';
import { sandboxStrength } from './sandbox-strength.ts';

const listed = (names: string[]): string => names.join(', ') || 'None';

export function FactList({ facts }: { facts: Record<string, string> }) {
  return (
    <dl className="space-y-1">
      {Object.entries(facts).map(([name, value]) => (
        <div key={name} className="flex gap-2">
          <dt className="w-28 shrink-0 text-muted">{name}</dt>
          <dd className="min-w-0">{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function RunnerFacts({ runner }: { runner: Runner }) {
  const { owner, people, projects } = runner;
  const facts = {
    Owner: owner ?? '–',
    'Takes tickets of': people ? listed([...new Set([...(owner ? [owner] : []), ...people])]) : 'Everyone',
    Projects: projects ? listed(projects) : 'All',
    Labels: listed(runner.labels),
    Agents: listed(runner.agents),
    Sandbox: sandboxStrength(runner).meaning,
    Version: `${runner.version}, on ${runner.platform}`,
  };
  return <FactList facts={facts} />;
}
