import { useQuery } from '@tanstack/react-query';
import { Loaded } from '../../components/loaded.tsx';
import { Page } from '../../components/page.tsx';
import { Only } from '../../lib/session.tsx';
import { AddRunner } from './add-runner.tsx';
import { runnersQuery } from './get-runners.ts';
import { NoRunner } from './health.tsx';
import { RunnerCard } from './runner-card.tsx';

export function RunnersPage() {
  return (
    <Page
      title="Runners"
      subtitle="The machines that do the work. Each run takes one slot."
      action={
        <Only role="member">
          <AddRunner />
        </Only>
      }
    >
      <Loaded query={useQuery(runnersQuery)}>
        {(runners) =>
          runners.length === 0 ? (
            <NoRunner />
          ) : (
            runners.map((runner) => <RunnerCard key={runner.name} runner={runner} />)
          )
        }
      </Loaded>
    </Page>
  );
}
