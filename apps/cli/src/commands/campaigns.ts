import type { Ticket } from '@slipway/contract/api/tickets';
import { splitKeys, splitList } from '@slipway/contract/relation-text';
import { Option, type Command } from 'commander';
import { api } from '../connection.ts';
import { readText } from '../input.ts';
import { show } from '../output.ts';
import { renderCampaign, renderCampaigns } from '../render/relations.ts';
import { renderOutcome, renderTicket } from '../render/ticket.ts';

interface NewCampaign {
  project: string;
  name?: string;
  body?: string;
  bodyFile?: string;
}

export function addCampaignCommands(program: Command): void {
  const campaign = program.command('campaign').description('land a batch of tickets on a branch of their own');
  const command = (usage: string, description: string): Command => campaign.command(usage).description(description);

  command('add <title>', 'create a campaign')
    .requiredOption('--project <name>', 'its project')
    .option('--name <name>', 'its name in commands and in its branch (default: made from the title)')
    .option('--body <text>', 'what it is for; goes into its pull request')
    .addOption(new Option('--body-file <file>', 'read the body from a file (- for standard input)').conflicts('body'))
    .action(async (title: string, { project, name, body, bodyFile }: NewCampaign) => {
      const text = bodyFile === undefined ? body : await readText(bodyFile);
      await show(await api('POST /campaigns', { body: { project, title, name, body: text } }), renderCampaign);
    });
  command('list', 'list campaigns with their progress')
    .option('--project <name>', 'only those of this project')
    .action(async ({ project }: { project?: string }) =>
      show(await api('GET /campaigns', { query: { project } }), renderCampaigns),
    );
  command('show <name>', 'show a campaign and its tickets').action(async (name: string) =>
    show(await api('GET /campaigns/:name', { params: { name } }), renderCampaign),
  );
  command('sync <name>', 'file a ticket that merges the target into the campaign').action(async (name: string) =>
    show(await api('POST /campaigns/:name/sync', { params: { name } }), renderOutcome),
  );
  command('decline <name>', 'decline a campaign and its open tickets').action(async (name: string) =>
    show(await api('POST /campaigns/:name/decline', { params: { name } }), renderCampaign),
  );
}

export function addRelationCommands(ticket: Command): void {
  const command = (usage: string, description: string): Command => ticket.command(usage).description(description);
  const shown = async (changed: Promise<Ticket>): Promise<void> => show(await changed, renderTicket);

  command('block <key> <blockers...>', 'make a ticket wait until others have merged').action(
    (key: string, keys: string[]) =>
      shown(
        api('POST /tickets/:key/blockers', {
          params: { key },
          body: { keys: keys.flatMap((text) => splitKeys(text)) },
        }),
      ),
  );
  command('unblock <key> <blocker>', 'let a ticket go on without a blocker').action((key: string, blocker: string) =>
    shown(api('DELETE /tickets/:key/blockers/:blocker', { params: { key, blocker } })),
  );
  command('paths <key> [paths...]', 'declare the files, folders or patterns that a ticket will change')
    .option('--clear', 'declare none')
    .option('--allow-overlap', 'let it run beside tickets that change them too')
    .option('--no-allow-overlap', 'make it wait for those again')
    .action((key: string, given: string[], { clear, allowOverlap }: { clear?: boolean; allowOverlap?: boolean }) => {
      const paths = given.length > 0 || clear ? given.flatMap((text) => splitList(text)) : undefined;
      return shown(api('PATCH /tickets/:key/paths', { params: { key }, body: { paths, allowOverlap } }));
    });
  command('join <key> <campaign>', 'move a ticket that has never started into a campaign').action(
    (key: string, campaign: string) =>
      shown(api('PUT /tickets/:key/campaign', { params: { key }, body: { campaign } })),
  );
  command('leave <key>', 'move a ticket that has never started out of its campaign').action((key: string) =>
    shown(api('PUT /tickets/:key/campaign', { params: { key }, body: { campaign: null } })),
  );
}
