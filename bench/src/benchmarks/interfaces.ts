import { serveOnLoopback } from '@slipway/testkit/loopback';
import { launchChromium } from '../dashboard/chromium.ts';
import { bulkProbes, checkEveryReadIsTimed, readProbes, writeProbes } from '../interfaces/api.ts';
import { cliProbes } from '../interfaces/cli.ts';
import { compare, reportGaps, SCALE, type Gap, type Pair } from '../interfaces/gaps.ts';
import { growTeam } from '../interfaces/grow.ts';
import { compareMachines } from '../interfaces/machine.ts';
import { createModels } from '../interfaces/models.ts';
import { comparePages } from '../interfaces/pages.ts';
import { openSite, type Site } from '../interfaces/site.ts';
import { webhookProbes } from '../interfaces/webhook.ts';
import { settleDisk } from '../measure/time.ts';
import type { Report } from '../report.ts';

/** Those that write come last. */
const ON_A_TEAM: Record<string, (sites: Pair<Site>) => Promise<Gap[]>> = {
  reads: (sites) => checkEveryReadIsTimed(sites.usual).then(() => compare(sites, readProbes, 7)),
  cli: (sites) => compare(sites, cliProbes, 3),
  async pages(sites) {
    const browser = await launchChromium();
    return comparePages(browser, sites).finally(() => browser.close());
  },
  webhook: (sites) => compare(sites, webhookProbes, 7),
  writes: async (sites) => [...(await compare(sites, writeProbes, 7)), ...(await compare(sites, bulkProbes, 3))],
};

export const parts = [...Object.keys(ON_A_TEAM), 'runner'];

async function compareTeams(chosen: readonly string[]): Promise<Gap[]> {
  const wanted = Object.entries(ON_A_TEAM).filter(([name]) => chosen.includes(name));
  if (wanted.length === 0) return [];
  const receiver = await serveOnLoopback(
    async (request, response) => void request.resume().on('end', () => response.end()),
  );
  const opened: Site[] = [];
  try {
    const models = await createModels(receiver.url);
    const open = async (scale: number): Promise<Site> => {
      const site = await openSite(await growTeam(models, scale), scale);
      opened.push(site);
      return site;
    };
    const [usual, large] = await Promise.all([open(1), open(SCALE)]);
    await settleDisk();
    const gaps: Gap[] = [];
    for (const [, time] of wanted) gaps.push(...(await time({ usual, large })));
    return gaps;
  } finally {
    await Promise.all([...opened, receiver].map((one) => one.close()));
  }
}

/** Each feature through each interface, for a usual team and for one with ten times as much, on the embedded store. */
export async function run(report: Report, chosen: readonly string[]): Promise<void> {
  reportGaps(report, [...(await compareTeams(chosen)), ...(chosen.includes('runner') ? await compareMachines() : [])]);
}
