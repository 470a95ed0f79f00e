import { runProgram } from '@slipway/system/processes';
import { partsOf } from '../layout.ts';
import type { RemoteView } from './proof.ts';
import type { Surveyed } from './survey.ts';

/** Proof can also vanish with another branch of the remote. */
const STANDS_MS = 3_600_000;
/** The kernel stamps files by a clock that lags by a tick. */
const TICK_MS = 20;

/** Whether an inspection found no work, and neither a file nor the remote's branch has changed since. Only for display. */
export async function isStillClean({ folder, record, notes }: Surveyed, remote: RemoteView): Promise<boolean> {
  const { inspection } = notes;
  if (!record || !inspection || inspection.holds.length > 0 || Date.now() > inspection.at + STANDS_MS) return false;
  if (remote.refs.branches.get(record.branch) !== inspection.remoteTip) return false;
  const { tree, git } = partsOf(folder);
  const since = `@${(inspection.at - TICK_MS) / 1000}`;
  return runProgram(['find', tree, git, '-newerct', since, '-print', '-quit']).then(
    (changed) => changed === '',
    () => false,
  );
}
