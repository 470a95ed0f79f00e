import type { RouteInput } from '@slipway/contract/api/routes';
import { TRACKER_KINDS, trackerNames, type TrackerKind } from '@slipway/contract/tracker-names';
import { Argument, InvalidArgumentError, Option, type Command } from 'commander';
import { api } from '../connection.ts';
import { readText, wholeNumber } from '../input.ts';
import { show } from '../output.ts';
import { showConnectionTest } from '../render/connection.ts';
import { renderConnected, renderDeliveries, renderDelivery, renderTrackers } from '../render/trackers.ts';

type Change = RouteInput<'PUT /projects/:name/trackers/:kind'>['body'];

interface ConnectOptions extends Pick<Change, 'url' | 'scope' | 'email' | 'trustMembers'> {
  label?: string;
  assignee?: string;
  state?: string;
  all?: boolean;
  /** False for `--no-start`. */
  start: boolean;
  map?: Change['states'] | false;
  poll?: number;
  tokenStdin?: boolean;
  removeToken?: boolean;
  secretStdin?: boolean;
  newSecret?: boolean;
}

function addMapping(pair: string, states: object | false | undefined): object {
  const [, state, name] = /^\s*(\w+)\s*=(.+)$/.exec(pair) ?? [];
  if (state && name) return { ...states, [state.toLowerCase()]: name };
  throw new InvalidArgumentError('Expected STATE=NAME, such as in_review="In Review".');
}

async function readChange(options: ConnectOptions): Promise<Change> {
  const { url, scope, email, trustMembers, label, assignee, state, all, map, poll } = options;
  const hasRule = !options.start || [label, assignee, state, all].some((part) => part !== undefined);
  return {
    url,
    scope,
    email,
    trustMembers,
    pollSeconds: poll,
    start: hasRule ? { label, assignee, state, all } : undefined,
    states: map === false ? {} : map,
    token: options.tokenStdin ? await readText('-') : options.removeToken ? null : undefined,
    secret: options.secretStdin ? await readText('-') : options.newSecret ? null : undefined,
  };
}

async function changeTrusted(name: string, people: string[], { remove }: { remove?: boolean }): Promise<void> {
  const params = { name };
  const { settings } = await api('GET /projects/:name', { params });
  const named = new Set(people.map((person) => person.toLowerCase()));
  const trusted = [
    ...(settings.trusted ?? []).filter((person) => !named.has(person.toLowerCase())),
    ...(remove ? [] : people),
  ];
  if (people.length > 0) await api('PATCH /projects/:name', { params, body: { settings: { ...settings, trusted } } });
  await show(
    trusted,
    () => trusted.join('\n') || 'Nobody is listed. Those who can push to the repository are trusted.',
  );
}

export function addTrackerCommands(program: Command): void {
  const tracker = program.command('tracker').description("take tickets from a team's tracker");
  const command = (name: string, description: string): Command =>
    tracker
      .command(name)
      .description(description)
      .argument('<project>')
      .addArgument(new Argument('<kind>').choices(TRACKER_KINDS));

  command('connect', 'connect a tracker, or change what the options name')
    .option(
      '--scope <name>',
      "the repository, or Linear's team key or Jira's project key (default: the project's repository)",
    )
    .option('--url <url>', "Jira's site, or the API of another code host than the project's")
    .option('--email <address>', "for Jira Cloud, the token's account")
    .option('--token-stdin', 'read its token from standard input')
    .addOption(new Option('--remove-token', 'forget its token').conflicts('tokenStdin'))
    .option('--label <name>', 'start issues with this label (default: slipway)')
    .option('--assignee <name>', 'start issues that are assigned to this person')
    .option('--state <name>', 'start issues that are moved to this state')
    .option('--all', 'start every issue that a trusted person opens')
    .addOption(
      new Option('--no-start', 'start nothing, and only hear of pull requests').conflicts([
        'label',
        'assignee',
        'state',
        'all',
      ]),
    )
    .option('--map <state=name>', "the issue's state or label for a ticket's state; give it once for each", addMapping)
    .option('--no-map', "leave issues' states alone")
    .option(
      '--poll <seconds>',
      'how often to look for changes, or 0 for webhooks alone (default: 30)',
      wholeNumber(0, 86_400),
    )
    .option('--trust-members', "trust every full member of Linear's workspace or Jira Cloud's site")
    .option('--no-trust-members', "trust only the project's list")
    .addOption(new Option('--secret-stdin', "read the webhook's secret from standard input").conflicts('tokenStdin'))
    .addOption(new Option('--new-secret', "replace the webhook's secret").conflicts('secretStdin'))
    .action(async (name: string, kind: TrackerKind, options: ConnectOptions) => {
      const body = await readChange(options);
      await show(await api('PUT /projects/:name/trackers/:kind', { params: { name, kind }, body }), renderConnected);
    });

  tracker
    .command('list')
    .description('list trackers, with their webhook addresses and what is wrong')
    .option('--project <name>', "only this project's")
    .action(async ({ project }: { project?: string }) =>
      show(await api('GET /trackers', { query: { project } }), renderTrackers),
    );

  command('test', 'try each permission that it needs').action(async (name: string, kind: TrackerKind) =>
    showConnectionTest(await api('POST /projects/:name/trackers/:kind/test', { params: { name, kind } })),
  );

  tracker
    .command('trust <project> [people...]')
    .description('list or add the logins, email addresses and account ids that may start work')
    .option('--remove', 'take them off the list')
    .action(changeTrusted);

  command('deliveries', 'list webhooks and what polling found, newest first')
    .option('--limit <number>', 'how many', wholeNumber(1, 1000))
    .option('--before <id>', 'only those older than this one')
    .action(async (name: string, kind: TrackerKind, { limit, before: cursor }: { limit?: number; before?: string }) => {
      const { items } = await api('GET /projects/:name/trackers/:kind/deliveries', {
        params: { name, kind },
        query: { limit, cursor },
      });
      await show(items, renderDeliveries);
    });

  command('delivery', 'show a delivery with its payload')
    .argument('<id>')
    .action(async (name: string, kind: TrackerKind, id: string) => {
      const delivery = await api('GET /projects/:name/trackers/:kind/deliveries/:id', { params: { name, kind, id } });
      await show(delivery, () => `${renderDelivery(delivery)}\n\n${delivery.payload}`);
    });

  command('replay', 'handle a delivery again')
    .argument('<id>')
    .action(async (name: string, kind: TrackerKind, id: string) => {
      const delivery = await api('POST /projects/:name/trackers/:kind/deliveries/:id/replay', {
        params: { name, kind, id },
      });
      if (delivery.outcome === 'failed') process.exitCode = 1;
      await show(delivery, renderDelivery);
    });

  command('disconnect', 'forget a tracker and its deliveries; its tickets stay').action(
    async (name: string, kind: TrackerKind) =>
      show(
        await api('DELETE /projects/:name/trackers/:kind', { params: { name, kind } }),
        () => `Disconnected ${trackerNames[kind]} from ${name}.`,
      ),
  );
}
