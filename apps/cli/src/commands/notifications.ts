import type { Destination, DestinationKind, NoticeEvent, Notification } from '@slipway/contract/api/notifications';
import { eventLabels } from '@slipway/contract/notification-text';
import { Argument, type Command } from 'commander';
import { api } from '../connection.ts';
import { readText, wholeNumber } from '../input.ts';
import { renderProblem, show, table } from '../output.ts';
import { second } from '../render/time.ts';

const EVENTS = ['--events <names>', 'of needs_you, ready_for_review and failed, separated by commas'] as const;
const splitList = (text: string): string[] => text.split(',').map((name) => name.trim());
/** An address can be a credential, which does not belong in a shell's history. */
const readUrl = async (url: string): Promise<string> => (url === '-' ? await readText('-') : url).trim();

interface Choices {
  events?: NoticeEvent[];
  project?: string;
}

export function addNotificationCommands(program: Command): void {
  const notify = program.command('notify').description('tell webhooks and Slack about tickets');
  const command = (usage: string, description: string): Command => notify.command(usage).description(description);
  const change = async (name: string, body: Omit<Choices, 'project'> & Record<string, unknown>) =>
    show(await api('PATCH /destinations/:name', { params: { name }, body }), renderChanged);

  command('add', 'add a destination')
    .addArgument(new Argument('<kind>').choices(['webhook', 'slack']))
    .argument('<name>', 'what to call it')
    .argument('<url>', 'its address (- for standard input)')
    .option(...EVENTS, splitList)
    .option('--project <name>', "only this project's tickets")
    .action(async (kind: DestinationKind, name: string, url: string, { events, project }: Choices) => {
      const body = { kind, name, url: await readUrl(url), events, project };
      await show(await api('POST /destinations', { body }), renderChanged);
    });
  command('list', 'list destinations').action(async () => show(await api('GET /destinations'), renderDestinations));
  command('set <name>', 'change a destination')
    .option('--url <url>', 'its address (- for standard input)')
    .option(...EVENTS, splitList)
    .option('--project <name>', "only this project's tickets")
    .option('--all-projects', "every project's tickets")
    .option('--new-secret', 'replace its signing secret')
    .action(async (name: string, options: Choices & { url?: string; allProjects?: boolean; newSecret?: boolean }) => {
      const { url, events, project, allProjects, newSecret } = options;
      await change(name, {
        url: url && (await readUrl(url)),
        events,
        project: allProjects ? null : project,
        newSecret,
      });
    });
  command('pause <name>', 'tell it of no changes until it is resumed').action((name: string) =>
    change(name, { paused: true }),
  );
  command('resume <name>', 'tell it of changes again').action((name: string) => change(name, { paused: false }));
  command('remove <name>', 'remove a destination and its log').action(async (name: string) =>
    show(await api('DELETE /destinations/:name', { params: { name } }), () => `Removed ${name}.`),
  );
  command('test <name>', 'send a test message').action(async (name: string) =>
    showAttempt(await api('POST /destinations/:name/test', { params: { name } })),
  );
  command('log <name>', 'list its notifications, newest first')
    .option('--limit <number>', 'how many', wholeNumber(1, 200))
    .option('--before <id>', 'only those older than this one')
    .action(async (name: string, { limit, before }: { limit?: number; before?: string }) =>
      show(
        await api('GET /destinations/:name/notifications', { params: { name }, query: { limit, before } }),
        renderLog,
      ),
    );
  command('resend <name> <id>', 'try a notification again now').action(async (name: string, id: string) =>
    showAttempt(await api('POST /destinations/:name/notifications/:id/resend', { params: { name, id } })),
  );
}

function showAttempt(notification: Notification): Promise<void> {
  if (notification.problem) process.exitCode = 1;
  return show(notification, ({ problem }) => (problem ? renderProblem(problem) : 'Sent.'));
}

function renderChanged({ secret, ...destination }: Destination & { secret: string | null }): string {
  const signing = secret ? `Its signing secret is shown only now:\n${secret}\n\n` : '';
  return `${renderDestinations([destination])}\n\n${signing}Try it with \`slipway notify test ${destination.name}\`.`;
}

function renderDestinations(destinations: Destination[]): string {
  if (destinations.length === 0) return 'No destinations. `slipway notify add slack NAME URL` adds one.';
  const rows = destinations.map(({ name, kind, host, project, events, paused, pending, latest }) => [
    ...[name, kind, host, project ?? 'all', events.join(','), `${pending}`],
    paused ? 'Paused' : (latest?.problem?.message ?? latest?.state ?? ''),
  ]);
  return table([['NAME', 'KIND', 'HOST', 'PROJECT', 'EVENTS', 'PENDING', 'LATEST'], ...rows]);
}

function renderLog(notifications: Notification[]): string {
  if (notifications.length === 0) return 'Nothing was sent in the last 30 days.';
  const rows = notifications.map(({ id, createdAt, event, ticket, state, attempts, problem }) => [
    ...[`${id}`, second(createdAt), eventLabels[event], ticket ?? '', state, `${attempts}`],
    problem?.message ?? '',
  ]);
  return table([['ID', 'TIME', 'EVENT', 'TICKET', 'STATE', 'ATTEMPTS', 'PROBLEM'], ...rows]);
}
