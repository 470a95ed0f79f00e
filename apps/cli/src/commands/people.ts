import type { AuditEntry, Invitation, Person } from '@slipway/contract/api/people';
import { describeAudit } from '@slipway/contract/audit-text';
import { ROLES, type Role } from '@slipway/contract/roles';
import { Argument, Option, type Command } from 'commander';
import { api } from '../connection.ts';
import { wholeNumber } from '../input.ts';
import { note, show, table } from '../output.ts';
import { minute, second } from '../render/time.ts';

export function addPeopleCommands(program: Command): void {
  const people = program.command('people').description('invite people, and set what they may do');
  const change = async (name: string, body: { role?: Role; disabled?: boolean }): Promise<void> =>
    show(await api('PATCH /people/:name', { params: { name }, body }), (person) => renderPeople([person]));

  people
    .command('list')
    .description('list people and their roles')
    .action(async () => show(await api('GET /people'), renderPeople));
  people
    .command('invite <email>')
    .description('print a link with which that person joins')
    .addOption(new Option('--role <role>', 'what they may do').choices(ROLES).default('member'))
    .option('--days <number>', 'how long the link lasts (default: 7)', wholeNumber(1, 30))
    .action(async (email: string, { role, days }: { role: Role; days?: number }) =>
      show(await api('POST /invitations', { body: { email, role, days } }), renderLink),
    );
  people
    .command('invitations')
    .description('list the links that can still be used')
    .action(async () => show(await api('GET /invitations'), renderInvitations));
  people
    .command('withdraw <email>')
    .description('withdraw an invitation or a password link')
    .action(async (email: string) =>
      show(await api('DELETE /invitations/:email', { params: { email } }), () => `Withdrew the link for ${email}.`),
    );
  people
    .command('role <name>')
    .description("change a person's role. A viewer loses their runners")
    .addArgument(new Argument('<role>').choices(ROLES))
    .action((name: string, role: Role) => change(name, { role }));
  people
    .command('disable <name>')
    .description("end a person's sessions, tokens and runners, and refuse their sign-ins")
    .action((name: string) => change(name, { disabled: true }));
  people
    .command('enable <name>')
    .description('let a disabled person sign in again')
    .action((name: string) => change(name, { disabled: false }));
  people
    .command('password-link <name>')
    .description('print a link with which that person sets a new password')
    .action(async (name: string) =>
      show(await api('POST /people/:name/password-link', { params: { name } }), renderLink),
    );

  program
    .command('audit')
    .description('show who did what, newest first')
    .option('--person <name>', 'only what this person did')
    .option('--limit <number>', 'how many entries', wholeNumber(1, 1000), 50)
    .option('--before <id>', 'only entries older than this one')
    .action(async ({ person, limit, before }: { person?: string; limit: number; before?: string }) => {
      const { items, nextCursor } = await api('GET /audit', { query: { person, limit, cursor: before } });
      await show(items, renderAudit);
      if (nextCursor) await note(`Add --before ${nextCursor} for older entries.`);
    });
}

const renderLink = ({ email, url, expiresAt }: Invitation & { url: string }): string =>
  `Send this link to ${email}. It works once, until ${minute(expiresAt)}:\n${url}`;

const renderPeople = (people: Person[]): string =>
  table([
    ['NAME', 'EMAIL', 'ROLE', 'SIGN-IN'],
    ...people.map(({ name, email, role, disabled, signsInWith }) => [
      name,
      email ?? '',
      role,
      disabled ? 'disabled' : signsInWith.join(', '),
    ]),
  ]);

function renderInvitations(invitations: Invitation[]): string {
  if (invitations.length === 0) return 'No invitations. `slipway people invite EMAIL` makes one.';
  const rows = invitations.map(({ email, role, invitedBy, expiresAt }) => [email, role, invitedBy, minute(expiresAt)]);
  return table([['EMAIL', 'ROLE', 'FROM', 'UNTIL'], ...rows]);
}

function renderAudit(entries: AuditEntry[]): string {
  if (entries.length === 0) return 'No entries.';
  const rows = entries.map((entry) => {
    const { action, details, failure = 'Done' } = describeAudit(entry);
    return [second(entry.at), entry.actor ?? '-', action, failure, entry.address, details];
  });
  return table([['TIME', 'WHO', 'WHAT', 'RESULT', 'FROM', 'DETAILS'], ...rows]);
}
