import { temporaryFolder } from '@slipway/testkit/repositories';
import { compareOpening } from '../real/guard-open.ts';
import type { Report } from '../report.ts';

export const run = async (report: Report): Promise<void> => compareOpening(report, await temporaryFolder(), 'copy', 2);
