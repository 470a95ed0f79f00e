import type { ReactNode } from 'react';

export function Section({ title, children }: { title: string; children: ReactNode }) {
  return (
    <section aria-label={title} className="space-y-2.5 p-4">
      <h2 className="text-xs font-semibold">{title}</h2>
      {children}
    </section>
  );
}

/** Leaves out a fact that has no value. */
export function Facts({ facts }: { facts: Record<string, ReactNode> }) {
  return (
    <dl className="space-y-1.5">
      {Object.entries(facts)
        .filter(([, value]) => Boolean(value))
        .map(([name, value]) => (
          <div key={name} className="flex gap-2">
            <dt className="w-20 shrink-0 text-muted">{name}</dt>
            <dd className="min-w-0 flex-1">{value}</dd>
          </div>
        ))}
    </dl>
  );
}
