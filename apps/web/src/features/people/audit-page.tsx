import type { AuditEntry } from '@slipway/contract/api/people';
import { describeAudit } from '@slipway/contract/audit-text';
import { useInfiniteQuery, useQuery } from '@tanstack/react-query';
import { ScrollText } from 'lucide-react';
import { useState } from 'react';
import { Badge } from '../../components/badge.tsx';
import { Empty, Page } from '../../components/page.tsx';
import { PagedList } from '../../components/paged-list.tsx';
import { auditQuery, peopleQuery } from './api.ts';

function AuditRow({ entry }: { entry: AuditEntry }) {
  const { action, details, failure } = describeAudit(entry);
  return (
    <li className="flex flex-wrap items-start gap-x-4 px-4 py-2.5">
      <span className="min-w-0 grow basis-64">
        <span className="flex flex-wrap items-center gap-x-1.5">
          <span className="font-medium">{entry.actor ?? 'Someone'}</span> {action}
          {failure && <Badge tone="bad">{failure}</Badge>}
        </span>
        <span className="block text-xs text-muted">{details}</span>
      </span>
      <span className="text-xs text-muted tabular-nums sm:text-right">
        <time dateTime={entry.at} className="block">
          {new Date(entry.at).toLocaleString()}
        </time>
        {entry.address}
      </span>
    </li>
  );
}

export function AuditPage() {
  const [person, setPerson] = useState('');
  const { data: people = [] } = useQuery(peopleQuery);
  const query = useInfiniteQuery(auditQuery(person || undefined));
  const filter = (
    <select
      aria-label="Person filter"
      className="control w-auto max-w-44"
      onChange={({ target }) => setPerson(target.value)}
    >
      <option value="">Everyone</option>
      {people.map(({ name }) => (
        <option key={name}>{name}</option>
      ))}
    </select>
  );
  return (
    <Page title="Audit log" subtitle="Every change and sign-in, and every refused one, newest first." action={filter}>
      <PagedList
        label="Entries"
        query={query}
        className="card divide-y"
        empty={
          <Empty icon={ScrollText} title="No entries">
            They have done nothing yet.
          </Empty>
        }
      >
        {(entry) => <AuditRow entry={entry} />}
      </PagedList>
    </Page>
  );
}
