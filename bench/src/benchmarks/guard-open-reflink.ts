import { mountReflinkDisk } from '@slipway/testkit/reflink-disk';
import { temporaryFolder } from '@slipway/testkit/repositories';
import { compareOpening } from '../real/guard-open.ts';
import type { Report } from '../report.ts';

const DISK_BYTES = 8e9;

export async function run(report: Report): Promise<void> {
  if (process.getuid?.() !== 0) return report.detail('Not measured', 'Only root can mount the XFS image.');
  const disk = await temporaryFolder();
  const unmount = await mountReflinkDisk(disk, DISK_BYTES);
  await compareOpening(report, disk, 'reflink', 5).finally(unmount);
}
