import type { Campaign } from '@slipway/contract/api/campaigns';
import { splitKeys, splitList } from '@slipway/contract/relation-text';
import { useQuery } from '@tanstack/react-query';
import { useMatch } from '@tanstack/react-router';
import { useState } from 'react';
import { Field, verbatim } from '../../components/form.tsx';
import { openCampaignsQuery } from './api.ts';

export function CampaignOptions({ campaigns }: { campaigns: readonly Pick<Campaign, 'name' | 'title'>[] }) {
  return [{ name: '', title: 'No campaign' }, ...campaigns].map(({ name, title }) => (
    <option key={name} value={name}>
      {title}
    </option>
  ));
}

/** For the form that files a ticket. On a campaign's page they start open, with that campaign chosen. */
export function RelationFields({ project }: { project: string }) {
  const shown = useMatch({ from: '/app/campaigns/$name', shouldThrow: false })?.params.name;
  const [chosen, setChosen] = useState(shown ?? '');
  // Until the list has come, a quick ticket must still get its campaign.
  const { data: campaigns = shown ? [{ name: shown, title: shown }] : [] } = useQuery(openCampaignsQuery(project));
  return (
    <details open={shown !== undefined}>
      <summary className="text-xs font-medium text-muted">Campaign, blockers and paths</summary>
      <div className="mt-2 grid gap-3 sm:grid-cols-3">
        <Field label="Campaign">
          <select name="campaign" value={chosen} onChange={({ target }) => setChosen(target.value)}>
            <CampaignOptions campaigns={campaigns} />
          </select>
        </Field>
        <Field label="Blocked by" hint="It starts once these have merged.">
          <input name="blockedBy" placeholder="Ticket keys" {...verbatim} />
        </Field>
        <Field label="Paths" hint="It waits while others change these.">
          <input name="paths" placeholder="src/api, docs/*.md" {...verbatim} />
        </Field>
      </div>
    </details>
  );
}

export const readRelationFields = (field: (name: string) => string | undefined) => ({
  campaign: field('campaign'),
  blockedBy: splitKeys(field('blockedBy')),
  paths: splitList(field('paths')),
});
