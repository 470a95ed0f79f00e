import type { Runner } from '@slipway/contract/api/runners';
import { countOf } from '@slipway/contract/number-text';
import { useQuery } from '@tanstack/react-query';
import { Choices } from '../../components/choices.tsx';
import { Figures } from '../../components/figures.tsx';
import { Loaded } from '../../components/loaded.tsx';
import { Page } from '../../components/page.tsx';
import { SearchBox } from '../../components/search-box.tsx';
import { useAddressState } from '../../lib/address-state.ts';
import { formatDuration } from '../../lib/format.ts';
import { Only } from '../../lib/session.tsx';
import { storageQuery } from '../../lib/storage.ts';
import { sum } from '../../lib/sum.ts';
import { AddRunner } from './add-runner.tsx';
import { runnersQuery } from './get-runners.ts';
import { slotUseQuery, useLiveSlotUse } from './get-slot-use.ts';
import { NoRunner, takesRuns } from './health.tsx';
import { RunnerRow } from './runner-row.tsx';
import { FleetTimeline } from './slot-timeline.tsx';
import { percent } from './starts.tsx';

const RANGES = [
  ['1', '1 h'],
  ['6', '6 h'],
  ['24', '24 h'],
  ['168', '7 days'],
] as const;

const isBusy = ({ slots }: Runner): boolean => slots.some(({ ticket }) => ticket);

function matches({ name, owner, platform, labels, slots }: Runner, search: string): boolean {
  const texts = [name, owner, platform, ...labels, ...slots.flatMap(({ ticket }) => [ticket?.key, ticket?.title])];
  return texts.join('\n').toLowerCase().includes(search.trim().toLowerCase());
}

function FleetFigures({ runners }: { runners: Runner[] }) {
  const present = runners.filter(({ mode }) => mode !== 'removed');
  const ready = present.filter(takesRuns);
  const busy = present.flatMap(({ slots }) => slots).filter(({ ticket }) => ticket).length;
  const free = ready.flatMap(({ slots }) => slots).filter(({ ticket }) => !ticket).length;
  const starts = present.map((runner) => runner.starts);
  const medians = starts.flatMap(({ medianMs }) => medianMs ?? []).sort((a, b) => a - b);
  const middle = medians[medians.length >> 1];
  const copying = starts.filter(({ copyFallbackRate }) => copyFallbackRate).length;
  const layered = sum(starts.map(({ withLayer }) => withLayer));
  const copied = sum(starts.map(({ withLayer, copyFallbackRate }) => withLayer * (copyFallbackRate ?? 0)));
  return (
    <Figures
      figures={[
        {
          name: 'Ready',
          value: `${ready.length} of ${present.length}`,
          note: 'Runners that take tickets',
          tone: ready.length === 0 ? 'bad' : undefined,
        },
        { name: 'Busy slots', value: busy, note: `${free} free` },
        {
          name: 'Median start',
          value: middle === undefined ? '–' : formatDuration(middle),
          note: 'Of the middle runner',
        },
        {
          name: 'Copy fallback',
          value: percent(layered > 0 ? copied / layered : null),
          note: copying > 0 ? `On ${countOf(copying, 'runner')}` : 'No layer was copied in full',
        },
      ]}
    />
  );
}

function Fleet({ runners }: { runners: Runner[] }) {
  const [{ q = '', show = '', range, runner: opened }, change] = useAddressState();
  const chosenRange = RANGES.find(([value]) => value === range)?.[0] ?? '24';
  const hours = Number(chosenRange);
  const slotUse = useQuery(slotUseQuery(hours));
  const { data: disks } = useQuery(storageQuery);
  useLiveSlotUse();

  const [busy, notReady] = [runners.filter(isBusy), runners.filter((runner) => !takesRuns(runner))];
  const shown = (show === 'busy' ? busy : show === 'not-ready' ? notReady : runners).filter((one) => matches(one, q));
  const isAlone = runners.length === 1;
  return (
    <>
      <FleetFigures runners={runners} />
      <section aria-label="Slot use" className="card p-4 sm:px-5">
        <div className="mb-2 flex flex-wrap items-center justify-between gap-2">
          <h2 className="text-[15px] font-semibold">Slot use</h2>
          <Choices label="Range" value={chosenRange} choices={RANGES} onChange={(value) => change({ range: value })} />
        </div>
        <Loaded query={slotUse}>{(use) => <FleetTimeline use={use} />}</Loaded>
      </section>
      {(!isAlone || shown.length === 0) && (
        <div className="flex flex-wrap gap-2">
          <Choices
            label="Show"
            value={show}
            onChange={(value) => change({ show: value })}
            choices={[
              ['', 'All', runners.length],
              ['busy', 'Busy', busy.length],
              ['not-ready', 'Not ready', notReady.length],
            ]}
          />
          <SearchBox label="Find a runner" placeholder="Name, owner, label or ticket" />
        </div>
      )}
      <div className="card divide-y">
        {shown.map((runner) => (
          <RunnerRow
            key={runner.name}
            runner={runner}
            disk={disks?.find((disk) => disk.runner === runner.name)}
            busy={slotUse.data?.runners.find(({ name }) => name === runner.name)?.busy}
            hours={hours}
            isOpen={isAlone || opened === runner.name}
            onToggle={isAlone ? undefined : () => change({ runner: opened === runner.name ? undefined : runner.name })}
          />
        ))}
        {shown.length === 0 && (
          <p className="p-6 text-center text-muted">No runner matches. Clear the search, or show all.</p>
        )}
      </div>
    </>
  );
}

export function FleetPage() {
  return (
    <Page
      wide
      title="Fleet"
      subtitle="The machines that do the work. Each run takes one slot."
      action={
        <Only role="member">
          <AddRunner />
        </Only>
      }
    >
      <Loaded query={useQuery(runnersQuery)}>
        {(runners) => (runners.length === 0 ? <NoRunner /> : <Fleet runners={runners} />)}
      </Loaded>
    </Page>
  );
}
