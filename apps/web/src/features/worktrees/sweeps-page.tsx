import type { Storage } from '@slipway/contract/api/worktrees';
import { formatBytes } from '@slipway/contract/number-text';
import { useQuery } from '@tanstack/react-query';
import { Choices } from '../../components/choices.tsx';
import { Loaded } from '../../components/loaded.tsx';
import { Moment } from '../../components/moment.tsx';
import { Page, Panel } from '../../components/page.tsx';
import { TimeChart } from '../../components/time-chart.tsx';
import { useAddressState } from '../../lib/address-state.ts';
import { Only } from '../../lib/session.tsx';
import { diskParts, storageQuery } from '../../lib/storage.ts';
import { diskHistoryQuery, useWorktrees } from './api.ts';
import { forecastSweep } from './forecast-sweep.ts';
import { RunnerFilter } from './runner-filter.tsx';
import { SweepHistory } from './sweep-history.tsx';
import { SweepNow } from './sweep-now.tsx';
import { SweepOutcome } from './sweep-outcome.tsx';

const HOUR_MS = 3_600_000;
const RANGES = [
  ['1', '24 h'],
  ['7', '7 days'],
  ['30', '30 days'],
] as const;

function NextSweep({ disks, runner }: { disks: Storage[]; runner?: string }) {
  const isChosen = (one: { runner: string }): boolean => one.runner === (runner ?? one.runner);
  const online = disks.filter((disk) => disk.online && isChosen(disk));
  const [first] = online.toSorted((a, b) => a.nextSweepAt.localeCompare(b.nextSweepAt));
  const about = first ? (
    <>
      At <Moment at={first.nextSweepAt} /> on {first.runner}
      {online.length > 1 && ', and within an hour on the others'}. Each worktree is inspected again before it goes.
    </>
  ) : (
    'A runner that is online sweeps every hour. None has said yet when it next will.'
  );
  return (
    <Panel title="Next sweep" about={about}>
      <Loaded query={useWorktrees()}>
        {(worktrees) => <SweepOutcome outcome={forecastSweep(worktrees.filter(isChosen), online, new Date())} />}
      </Loaded>
    </Panel>
  );
}

function DiskOverTime({ runner, days }: { runner?: string; days: number }) {
  return (
    <Loaded query={useQuery(diskHistoryQuery(runner, days))}>
      {(points) => {
        const times = points.map(({ at }) => Date.parse(at));
        if (times.length === 0)
          return (
            <p className="text-muted">
              Nothing was measured in this time. A runner measures its disk while it is online.
            </p>
          );
        const series = diskParts.map(({ key, label, color }) => ({
          label,
          color,
          values: points.map((point) => point[key]),
        }));
        const latest = Math.max(...times);
        const end = Math.min(Math.max(Date.now(), latest + 1), latest + HOUR_MS);
        return <TimeChart label="Disk use over time" times={times} end={end} series={series} format={formatBytes} />;
      }}
    </Loaded>
  );
}

export function SweepsPage() {
  const [{ runner, range, show = '' }, change] = useAddressState();
  const days = RANGES.find(([value]) => value === range)?.[0] ?? '7';
  const disks = useQuery(storageQuery);
  const heading = 'flex flex-wrap items-center justify-between gap-2';
  return (
    <Page
      wide
      title="Sweeps"
      subtitle="A sweep removes the worktrees whose ticket has ended and that nothing holds."
      action={
        <div className="flex gap-2">
          <RunnerFilter
            names={disks.data?.map((disk) => disk.runner) ?? []}
            value={runner}
            onChange={(name) => change({ runner: name })}
          />
          <Only role="member">
            <SweepNow />
          </Only>
        </div>
      }
    >
      <Loaded query={disks}>{(all) => <NextSweep disks={all} runner={runner} />}</Loaded>
      <section aria-label="Disk over time" className="card space-y-2 p-4 sm:px-5">
        <div className={heading}>
          <h2 className="text-[15px] font-semibold">Disk over time</h2>
          <Choices label="Range" value={days} choices={RANGES} onChange={(value) => change({ range: value })} />
        </div>
        <DiskOverTime runner={runner} days={Number(days)} />
      </section>
      <section aria-label="History" className="card">
        <div className={`${heading} px-4 py-3 sm:px-5`}>
          <h2 className="text-[15px] font-semibold">History</h2>
          <Choices
            label="Show"
            value={show}
            onChange={(value) => change({ show: value })}
            choices={[
              ['', 'All'],
              ['eventful', 'With removals or warnings'],
            ]}
          />
        </div>
        <SweepHistory runner={runner} isEventful={show === 'eventful'} />
      </section>
    </Page>
  );
}
