import type { Runner } from '@slipway/contract/api/runners';
import type { Storage } from '@slipway/contract/api/worktrees';
import { countOf } from '@slipway/contract/number-text';
import { Link } from '@tanstack/react-router';
import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { Disk } from './disk.tsx';
import { Health } from './health.tsx';
import { RemoveRunner } from './runner-actions.tsx';
import { RunnerFacts } from './runner-facts.tsx';
import { SlotRuns } from './slot-timeline.tsx';
import { Layers, StartPhases } from './starts.tsx';

function Part({ title, className, children }: { title: string; className?: string; children: ReactNode }) {
  return (
    <div className={clsx('min-w-0 space-y-2', className)}>
      <h3 className="text-xs font-semibold">{title}</h3>
      {children}
    </div>
  );
}

export function RunnerDetails({ runner, disk, hours }: { runner: Runner; disk?: Storage; hours: number }) {
  const { name, starts, worktrees } = runner;
  const worktreesLink = (
    <Link to="/worktrees" search={{ runner: name }} className="link">
      {countOf(worktrees, 'worktree')}
    </Link>
  );
  if (runner.mode === 'removed' || !runner.seenAt) {
    return (
      <div className="space-y-3 px-4 pb-4">
        <Health runner={runner} />
        {worktrees > 0 && <p>{worktreesLink}</p>}
        <RemoveRunner runner={runner} />
      </div>
    );
  }
  return (
    <div className="grid gap-x-10 gap-y-5 border-t border-dashed p-4 md:grid-cols-2 lg:grid-cols-3">
      <Part title="What ran in its slots" className="col-span-full">
        <SlotRuns runner={runner} hours={hours} />
      </Part>
      <Part title={`Start time by phase${starts.count > 0 ? `, median of ${countOf(starts.count, 'start')}` : ''}`}>
        <StartPhases starts={starts} />
      </Part>
      <Part title="Layers">
        <Layers runner={runner} />
      </Part>
      <Part title="Disk">
        {disk ? <Disk disk={disk} /> : <p className="text-muted">It has not measured its disk yet.</p>}
        <p className="text-xs">{worktreesLink}</p>
      </Part>
      <Part title="Machine">
        <RunnerFacts runner={runner} />
        <RemoveRunner runner={runner} />
      </Part>
      <Part title="Health" className="md:col-span-2">
        <Health runner={runner} />
      </Part>
    </div>
  );
}
