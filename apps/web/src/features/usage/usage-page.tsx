import { formatTokens, formatUsd } from '@slipway/contract/usage-text';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Figures } from '../../components/figures.tsx';
import { Loaded } from '../../components/loaded.tsx';
import { Page, Panel } from '../../components/page.tsx';
import { useAddressState } from '../../lib/address-state.ts';
import { api } from '../../lib/api.ts';
import { useCan } from '../../lib/session.tsx';
import { BudgetForm } from './budget-form.tsx';
import { ShareTable } from './share-table.tsx';

const MONTHS_OFFERED = 24;

function MonthFilter({ month, onChange }: { month: string | undefined; onChange: (month: string) => void }) {
  const now = new Date();
  const starts = Array.from(
    { length: MONTHS_OFFERED },
    (_, back) => new Date(Date.UTC(now.getUTCFullYear(), now.getUTCMonth() - back)),
  );
  return (
    <select
      aria-label="Month"
      className="control w-auto"
      value={month ?? ''}
      onChange={({ target }) => onChange(target.value)}
    >
      {starts.map((start, back) => (
        <option key={start.getTime()} value={back === 0 ? '' : start.toISOString().slice(0, 7)}>
          {start.toLocaleDateString('en', { month: 'long', year: 'numeric', timeZone: 'UTC' })}
        </option>
      ))}
    </select>
  );
}

export function UsagePage() {
  const [{ month }, change] = useAddressState();
  const isAdmin = useCan('admin');
  const query = useQuery({
    queryKey: ['usage', month],
    queryFn: () => api('GET /usage', { query: { month } }),
    placeholderData: keepPreviousData,
    meta: { refreshOn: ['ticket', 'people', 'projects'] },
  });
  return (
    <Page
      title="Usage"
      subtitle="What agents have used, by calendar month in UTC. Each ticket shows its own."
      action={<MonthFilter month={month} onChange={(chosen) => change({ month: chosen })} />}
    >
      <Loaded query={query}>
        {({ costUsd, tokens, projects, people }) => (
          <>
            <Figures
              figures={[
                { name: 'Cost', value: formatUsd(costUsd), note: 'At list prices' },
                { name: 'Tokens in', value: formatTokens(tokens.input), note: 'Not from the cache' },
                { name: 'Cached', value: formatTokens(tokens.cached), note: 'Read from the cache' },
                { name: 'Tokens out', value: formatTokens(tokens.output), note: 'With reasoning' },
              ]}
            />
            <Panel title="Projects" about="A project's budget is budgets.monthUsd in its settings.">
              <ShareTable heading="Project" shares={projects} />
            </Panel>
            <Panel title="People" about="A ticket counts for the person who filed it.">
              <ShareTable heading="Person" shares={people} />
              {isAdmin && <BudgetForm shares={people} />}
            </Panel>
          </>
        )}
      </Loaded>
    </Page>
  );
}
