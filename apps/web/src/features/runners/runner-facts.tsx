import type { Runner } from '@slipway/contract/api/runners';

const listed = (names: string[]): string => names.join(', ') || 'None';

export function RunnerFacts({ runner }: { runner: Runner }) {
  const { owner, people, projects, diskFreeBytes } = runner;
  const facts = {
    Owner: owner ?? '–',
    'Takes tickets of': people ? listed([...new Set([...(owner ? [owner] : []), ...people])]) : 'Everyone',
    Projects: projects ? listed(projects) : 'All',
    Labels: listed(runner.labels),
    Agents: listed(runner.agents),
    Machine: [runner.platform, runner.sandbox].filter(Boolean).join(', '),
    'Free disk': diskFreeBytes === null ? '–' : `${(diskFreeBytes / 1e9).toFixed(1)} GB`,
    Version: runner.version,
  };
  return (
    <dl className="grid grid-cols-2 gap-x-2 gap-y-3 sm:grid-cols-4">
      {Object.entries(facts).map(([name, value]) => (
        <div key={name} className="min-w-0">
          <dt className="text-xs text-muted">{name}</dt>
          <dd className="break-words">{value}</dd>
        </div>
      ))}
    </dl>
  );
}
