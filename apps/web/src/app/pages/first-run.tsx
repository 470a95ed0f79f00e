import type { Project } from '@slipway/contract/api/projects';
import { countOf } from '@slipway/contract/number-text';
import { useQuery } from '@tanstack/react-query';
import { useNavigate } from '@tanstack/react-router';
import { clsx } from 'clsx';
import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { Loaded } from '../../components/loaded.tsx';
import { AddProjectForm } from '../../features/projects/add-project-form.tsx';
import { runnersQuery } from '../../features/runners/get-runners.ts';
import { Health, HealthBadge, NoRunner, takesRuns } from '../../features/runners/health.tsx';
import { NewTicketForm } from '../../features/tickets/new-ticket-form.tsx';

function Step({
  number,
  title,
  isDone,
  children,
}: {
  number: number;
  title: string;
  isDone?: boolean;
  children: ReactNode;
}) {
  return (
    <section aria-label={title} className="card p-4 sm:p-5">
      <h2 className="flex items-center gap-3 text-[15px] font-semibold">
        <span
          className={clsx(
            'grid size-6 place-items-center rounded-full text-xs',
            isDone ? 'bg-good/12 text-good' : 'bg-inset text-muted',
          )}
        >
          {isDone ? <Check role="img" aria-label="Done:" /> : number}
        </span>
        {title}
      </h2>
      <div className="mt-2.5 space-y-3 sm:pl-9">{children}</div>
    </section>
  );
}

export default function FirstRun({ projects }: { projects: Project[] }) {
  const runners = useQuery(runnersQuery);
  const navigate = useNavigate();
  const hasProject = projects.length > 0;
  return (
    <div className="mx-auto w-full max-w-2xl space-y-3 px-4 py-6 sm:py-10">
      <div className="pb-3">
        <h1 className="text-2xl font-semibold tracking-tight">From a ticket to a draft pull request</h1>
        <p className="mt-1.5 text-muted">An agent does the work in a sandbox on your machine. You review and merge.</p>
      </div>
      <Step number={1} title="Add a repository" isDone={hasProject}>
        {!hasProject && <AddProjectForm />}
        {projects.map(({ name, remote, target }) => (
          <p key={name} className="text-muted">
            <span className="font-medium text-ink">{name}</span> · {remote} ·{' '}
            <code className="inline-code">{target}</code>
          </p>
        ))}
      </Step>
      <Step number={2} title="Check the runner" isDone={runners.data?.some(takesRuns)}>
        <Loaded query={runners}>
          {(all) =>
            all.length === 0 ? (
              <NoRunner />
            ) : (
              all.map((runner) => (
                <div key={runner.name} className="space-y-2">
                  <p className="flex flex-wrap items-center gap-2">
                    <span className="font-medium">{runner.name}</span>
                    <span className="text-muted">{countOf(runner.slots.length, 'slot')}</span>
                    <HealthBadge runner={runner} />
                  </p>
                  <Health runner={runner} />
                </div>
              ))
            )
          }
        </Loaded>
      </Step>
      <Step number={3} title="File a first ticket">
        {hasProject ? (
          <NewTicketForm
            runners={runners.data ?? []}
            projects={projects}
            onCreated={({ key }, count) => count === 1 && void navigate({ to: '/tickets/$key', params: { key } })}
          />
        ) : (
          <p className="text-muted">Say what should change. A coding agent or any shell command can do the work.</p>
        )}
      </Step>
    </div>
  );
}
