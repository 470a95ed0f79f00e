import type { CampaignWithTickets } from '@slipway/contract/api/campaigns';
import { countOf } from '@slipway/contract/number-text';
import { formatUsd } from '@slipway/contract/usage-text';
import { useQuery } from '@tanstack/react-query';
import { useParams } from '@tanstack/react-router';
import { GitMerge, GitPullRequest, Plus, Workflow } from 'lucide-react';
import { useState } from 'react';
import { Button } from '../../components/button.tsx';
import { Callout, Failure } from '../../components/callout.tsx';
import { ConfirmButton } from '../../components/confirm.tsx';
import { Dialog } from '../../components/dialog.tsx';
import { ExternalLink } from '../../components/external-link.tsx';
import { Loaded } from '../../components/loaded.tsx';
import { Markdown } from '../../components/markdown.tsx';
import { Empty, Page } from '../../components/page.tsx';
import { useCan } from '../../lib/session.tsx';
import { projectsQuery } from '../projects/api/get-projects.ts';
import { runnersQuery } from '../runners/get-runners.ts';
import { NewTicketForm } from '../tickets/new-ticket-form.tsx';
import { campaignQuery, useCampaignAction } from './api.ts';
import { CampaignBadge } from './campaign-badge.tsx';
import { DependencyGraph } from './dependency-graph.tsx';
import { ProgressBar } from './progress-bar.tsx';
import { ConflictedFiles } from './ticket-forecast.tsx';

function AddTicketDialog({ project, onClose }: { project: string; onClose: () => void }) {
  const { data: runners = [] } = useQuery(runnersQuery);
  return (
    <Dialog title="New ticket" onClose={onClose}>
      <Loaded query={useQuery(projectsQuery)}>
        {(projects) => (
          <NewTicketForm
            projects={projects.filter(({ name }) => name === project)}
            runners={runners}
            onCreated={onClose}
          />
        )}
      </Loaded>
    </Dialog>
  );
}

function Summary({ campaign }: { campaign: CampaignWithTickets }) {
  const { body, branch, target, state, progress, pullRequest, behind, costUsd } = campaign;
  return (
    <section aria-label="Progress" className="card space-y-3 p-4">
      <div className="flex flex-wrap items-center gap-x-4 gap-y-1.5">
        <CampaignBadge campaign={campaign} />
        <span className="min-w-0">
          <code className="inline-code">{branch}</code> into <code className="inline-code">{target}</code>
        </span>
        {pullRequest && (
          <ExternalLink href={pullRequest.url} className="link inline-flex items-center gap-1">
            <GitPullRequest /> Pull request #{pullRequest.number}
          </ExternalLink>
        )}
        {state === 'open' && behind > 0 && <span className="text-muted">{countOf(behind, 'commit')} behind</span>}
        {costUsd > 0 && <span className="text-muted">{formatUsd(costUsd)}</span>}
      </div>
      <ProgressBar progress={progress} />
      {body && <Markdown text={body} />}
    </section>
  );
}

function CampaignView({ campaign }: { campaign: CampaignWithTickets }) {
  const { name, title, project, target, state, error, conflict, tickets } = campaign;
  const [isAdding, setIsAdding] = useState(false);
  const act = useCampaignAction(name);
  const canChange = useCan('member') && state === 'open';

  const actions = canChange && (
    <div className="flex flex-wrap gap-2">
      <ConfirmButton
        variant="quiet"
        disabled={act.isPending}
        question={`Decline ${name}?`}
        effect="This declines all of its open tickets too. Their branches stay."
        action="Decline campaign"
        onConfirm={() => act.mutate('decline')}
      >
        Decline
      </ConfirmButton>
      {tickets.length > 0 && (
        <Button disabled={act.isPending} onClick={() => act.mutate('sync')}>
          <GitMerge /> Sync with target
        </Button>
      )}
      <Button variant="primary" onClick={() => setIsAdding(true)}>
        <Plus /> Add ticket
      </Button>
    </div>
  );

  return (
    <Page wide title={title} subtitle={`${project} · ${name}`} action={actions}>
      <Failure error={act.error} />
      {error && <Callout tone="bad" message={error.message} nextStep={error.nextStep} />}
      {conflict && state === 'open' && (
        <Callout
          tone="warn"
          message={`The campaign will conflict with ${target}.`}
          nextStep="Sync with the target. That files a ticket in which an agent resolves the conflicts."
        >
          <ConflictedFiles conflict={conflict} />
        </Callout>
      )}
      <Summary campaign={campaign} />
      {tickets.length > 0 ? (
        <DependencyGraph tickets={tickets} />
      ) : (
        <Empty icon={Workflow} title="No tickets yet">
          <p>Add a ticket here, or choose this campaign on the page of one that has not started.</p>
        </Empty>
      )}
      {isAdding && <AddTicketDialog project={project} onClose={() => setIsAdding(false)} />}
    </Page>
  );
}

export function CampaignPage() {
  const { name } = useParams({ from: '/app/campaigns/$name' });
  return (
    <Loaded query={useQuery(campaignQuery(name))}>
      {(campaign) => <CampaignView key={name} campaign={campaign} />}
    </Loaded>
  );
}
