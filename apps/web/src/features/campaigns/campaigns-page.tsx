import type { Campaign } from '@slipway/contract/api/campaigns';
import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { Plus, Workflow } from 'lucide-react';
import { useState } from 'react';
import { Button } from '../../components/button.tsx';
import { Dialog } from '../../components/dialog.tsx';
import { Loaded } from '../../components/loaded.tsx';
import { Empty, Page } from '../../components/page.tsx';
import { Age } from '../../components/time.tsx';
import { useCan } from '../../lib/session.tsx';
import { campaignsQuery } from './api.ts';
import { CampaignBadge } from './campaign-badge.tsx';
import { NewCampaignForm } from './new-campaign-form.tsx';
import { ProgressBar } from './progress-bar.tsx';

function CampaignRow({ campaign }: { campaign: Campaign }) {
  const { name, title, project, createdAt, progress } = campaign;
  return (
    <Link
      to="/campaigns/$name"
      params={{ name }}
      className="grid items-center gap-x-6 gap-y-2 px-4 py-3 hover:bg-inset/60 sm:grid-cols-2"
    >
      <div className="min-w-0">
        <div className="flex items-center gap-2">
          <span dir="auto" className="truncate font-medium">
            {title}
          </span>
          <CampaignBadge campaign={campaign} />
        </div>
        <p className="mt-0.5 truncate text-xs text-muted">
          {project} · <Age at={createdAt} />
        </p>
      </div>
      <ProgressBar progress={progress} />
    </Link>
  );
}

export function CampaignsPage() {
  const query = useQuery(campaignsQuery);
  const [isAdding, setIsAdding] = useState(false);
  const canAdd = useCan('member');
  const addButton = canAdd && (
    <Button onClick={() => setIsAdding(true)}>
      <Plus /> New campaign
    </Button>
  );

  return (
    <Page
      title="Campaigns"
      subtitle="Related tickets that land on a branch of their own, and reach the target in one pull request."
      action={query.data?.[0] && addButton}
    >
      <Loaded query={query}>
        {(campaigns) =>
          campaigns.length === 0 ? (
            <Empty icon={Workflow} title="No campaigns yet">
              <p>Split a large change into tickets, say which wait for which, and the rest run side by side.</p>
              {addButton || <p>A member can create one.</p>}
            </Empty>
          ) : (
            <ul className="card divide-y overflow-hidden">
              {campaigns.map((campaign) => (
                <li key={campaign.name}>
                  <CampaignRow campaign={campaign} />
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
      {isAdding && (
        <Dialog title="New campaign" onClose={() => setIsAdding(false)}>
          <NewCampaignForm />
        </Dialog>
      )}
    </Page>
  );
}
