import path from 'node:path';
import type { Ticket, TicketFilter, TicketTitle, TranscriptEntry } from '@slipway/contract/api/tickets';
import { SlipwayError, toProblem, type Problem } from '@slipway/contract/errors';
import type { Command } from 'commander';
import { api } from '../connection.ts';
import { readText, wholeNumber } from '../input.ts';
import { note, print, printJson, printRaw, renderProblem, show, wantsJson } from '../output.ts';
import { escapeControls } from '../printable.ts';
import {
  renderEntries,
  renderFindings,
  renderOutcome,
  renderTicket,
  renderTickets,
  showSettled,
} from '../render/ticket.ts';
import { addRelationCommands } from './campaigns.ts';
import { newTicket, withTicketOptions, type TicketOptions } from './ticket-options.ts';

const PAGE_SIZE = 1000;

interface WaitOption {
  wait?: boolean;
}

type Action = 'start' | 'retry' | 'cancel' | 'decline';

export function addTicketCommands(program: Command): Command {
  const ticket = program.command('ticket').description('file, follow and steer tickets');
  const command = (usage: string, description: string): Command => ticket.command(usage).description(description);
  const queueing = (usage: string, description: string): Command =>
    command(usage, description).option('--wait', 'return when the ticket is neither queued nor running');

  withTicketOptions(queueing('add <title>', 'file a ticket'))
    .requiredOption('--project <name>', 'its project')
    .option('--backlog', 'do not queue it yet')
    .action(async (title: string, options: TicketOptions & WaitOption & { project: string; backlog?: boolean }) => {
      const body = { ...(await newTicket(title, options)), project: options.project, backlog: options.backlog };
      await showOrWait(await api('POST /tickets', { body }), options);
    });

  command('list', 'list tickets, newest first')
    .option('--project <name>', 'only those of this project')
    .option('--state <states>', 'only those in these states, separated by commas', (text) => text.split(','))
    .option('--search <words>', 'only those with all these words in their title or key')
    .option('--runner <name>', 'only those on this runner')
    .option('--limit <number>', 'at most this many', wholeNumber(1, 1e9))
    .action(listTickets);

  command('show <key>', 'show a ticket').action(async (key: string) =>
    show(await api('GET /tickets/:key', { params: { key } }), renderTicket),
  );
  command('wait <key>', 'return when a ticket is neither queued nor running').action(waitFor);
  command('logs <key>', "print a ticket's transcript")
    .option('-f, --follow', 'go on until the ticket is neither queued nor running')
    .action(printTranscript);
  command('diff <key>', 'print the handed-off changes').action(printDiff);
  command('checkout <key> [folder]', "clone the project on the ticket's branch").action(checkOut);

  const act = (action: Action) => (keys: string[], options: WaitOption) => actOn(keys, action, options);
  queueing('start <keys...>', 'queue tickets from the backlog').action(act('start'));
  queueing('assign <key> [runner]', 'queue a ticket for one runner, or for any free slot').action(
    async (key: string, runner: string | undefined, options: WaitOption) =>
      showOrWait(await api('POST /tickets/:key/assign', { params: { key }, body: { runner } }), options),
  );
  queueing('retry <keys...>', 'run failed or cancelled tickets again').action(act('retry'));
  command('cancel <keys...>', 'cancel tickets, keeping their work').action(act('cancel'));
  command('decline <key>', 'decline a ticket and close its pull request').action((key: string) =>
    actOn([key], 'decline', {}),
  );

  queueing('reply <key> <text>', 'start a run with a message, or steer the live one (- for standard input)').action(
    async (key: string, text: string, options: WaitOption) => {
      const body = { text: text === '-' ? await readText('-') : text };
      await showOrWait(await api('POST /tickets/:key/reply', { params: { key }, body }), options);
    },
  );
  queueing('approve <key>', "approve a ticket's findings, on the record, and push")
    .option('--reason <text>', 'why; required to waive a secret')
    .action(approve);
  addRelationCommands(ticket);
  return ticket;
}

export async function showOrWait(ticket: Ticket, { wait }: WaitOption): Promise<void> {
  if (!wait) return show(ticket, renderOutcome);
  await note(`Waiting for ${ticket.key}.`);
  await waitFor(ticket.key);
}

/** Of several keys each is tried, so that one refusal holds up no other. All are queued before any is waited for. */
async function actOn(keys: string[], action: Action, options: WaitOption): Promise<void> {
  const request = (key: string) => api(`POST /tickets/:key/${action}`, { params: { key } });
  if (keys.length === 1) return showOrWait(await request(keys[0] ?? ''), options);

  type Result = Ticket | { key: string; error: Problem };
  const refused = (key: string) => (error: unknown) => ({ key, error: toProblem(error) });
  const answers: Result[] = [];
  for (const key of keys) answers.push(await request(key).catch(refused(key)));

  const results: Result[] = [];
  for (let result of answers) {
    if (options.wait && 'state' in result) {
      await note(`Waiting for ${result.key}.`);
      result = await (await import('../follow.ts')).followTicket(result.key).catch(refused(result.key));
    }
    if (!('state' in result) || (options.wait && result.state === 'failed')) process.exitCode = 1;
    if (!('state' in result)) await note(`${result.key}: ${renderProblem(result.error)}`);
    else if (!wantsJson) await print(renderOutcome(result));
    results.push(result);
  }
  if (wantsJson) await printJson(results);
}

async function waitFor(key: string): Promise<void> {
  const { followTicket } = await import('../follow.ts');
  await showSettled(await followTicket(key));
}

async function listTickets(options: TicketFilter & { search?: string; limit?: number }): Promise<void> {
  const { project, state, runner, search: q, limit = Infinity } = options;
  const tickets: TicketTitle[] = [];
  let cursor: string | undefined;
  do {
    const query = { project, state, runner, q, cursor, limit: Math.min(PAGE_SIZE, limit - tickets.length) };
    const { items, nextCursor } = await api(wantsJson ? 'GET /tickets' : 'GET /ticket-titles', { query });
    tickets.push(...items);
    cursor = nextCursor ?? undefined;
  } while (cursor && tickets.length < limit);
  await show(tickets, renderTickets);
}

async function printTranscript(key: string, { follow }: { follow?: boolean }): Promise<void> {
  const { followTicket, transcriptReader } = await import('../follow.ts');
  const transcript: TranscriptEntry[] = [];
  const onEntries = async (entries: TranscriptEntry[]): Promise<void> => {
    if (wantsJson) transcript.push(...entries);
    if (follow || !wantsJson) await print(renderEntries(entries));
  };
  if (follow) await followTicket(key, { onEntries, needsReader: true });
  else await transcriptReader(key, onEntries)();
  if (wantsJson) await printJson(transcript);
}

async function printDiff(key: string): Promise<void> {
  const diff = await api('GET /tickets/:key/diff', { params: { key } });
  if (wantsJson) return printJson(diff);
  // `git apply` needs every byte as it is; a reviewer needs to see every byte.
  await printRaw(process.stdout.isTTY ? escapeControls(diff.patch.replaceAll('\r\n', '\n')) : diff.patch);
  if (diff.files.length === 0) await note(`${key} has handed off no changes.`);
  if (diff.truncated) {
    process.exitCode = 1;
    await note(`The diff is too large to print whole. Get all of it with \`slipway ticket checkout ${key}\`.`);
  }
}

async function checkOut(key: string, folder: string | undefined): Promise<void> {
  const { checkOutTicket } = await import('../checkout.ts');
  await show(
    await checkOutTicket(key, path.resolve(folder ?? key)),
    (checkout) => `${checkout.path} is on ${checkout.branch}. Commit and \`git push\` there to return your changes.`,
  );
}

async function approve(key: string, options: WaitOption & { reason?: string }): Promise<void> {
  const { findings } = await api('GET /tickets/:key', { params: { key } });
  if (findings.length === 0) {
    const nextStep = `See where it stands with \`slipway ticket show ${key}\`.`;
    throw new SlipwayError({ code: 'nothing-to-approve', message: `${key} has nothing to approve.`, nextStep });
  }
  await note(`Approving:\n${renderFindings(findings)}`);
  const body = { fingerprints: findings.map(({ fingerprint }) => fingerprint), reason: options.reason };
  await showOrWait(await api('POST /tickets/:key/approve', { params: { key }, body }), options);
}
