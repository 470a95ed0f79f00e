import type { Assignment } from '@slipway/contract/runner-protocol';
import type { Settings } from '@slipway/contract/settings';

const SUBJECT_CHARACTERS = 72;

const paragraphs = (...parts: Array<string | false>): string => parts.filter(Boolean).join('\n\n');

/** `notes` are the runner's own, such as that a merge is needed. */
export function promptFor(
  { ticket, messages, reason }: Assignment,
  notes: readonly string[],
): { whole: string; resumed: string } {
  const fromSlipway = notes.map((note) => `Note from Slipway: ${note}`);
  const whole = paragraphs(
    ticket.title,
    ticket.body,
    ...messages.map(({ text }) => `A later message from the team:\n${text}`),
    ...fromSlipway,
  );
  const fresh = messages.filter((message) => message.fresh).map(({ text }) => text);
  const resumed =
    reason === 'reply' && fresh.length > 0
      ? paragraphs(...fresh, ...fromSlipway)
      : paragraphs('Your last run was cut short. Your files are as you left them. Go on with the ticket:', whole);
  return { whole, resumed };
}

export interface RuleFacts {
  assignment: Assignment;
  branch: string;
  settings: Settings;
  paths: { tree: string; home: string; tmp: string };
  /** The owner's personal instructions. */
  instructions: readonly string[];
}

export function rulesFor({ assignment, branch, settings, paths, instructions }: RuleFacts): string {
  const { ticket, project } = assignment;
  const { checks, services, network } = settings;
  const rules = [
    `You are working unattended on ticket ${ticket.key} of ${project.name}, in a sandbox. Nobody can answer you during the run: if you cannot go on without an answer, change nothing and end with your question.`,
    `${paths.tree} is a git repository of your own, on the branch ${branch}, which is to be merged into ${assignment.campaign?.branch ?? project.target}. Stay on that branch. You can write only there, in ${paths.home} and in ${paths.tmp}. Git's configuration is read-only, and the repository's git hooks do not run.`,
    `The network reaches package registries${network.allow.length > 0 ? ` and ${network.allow.join(', ')}` : ''} through the proxy in HTTPS_PROXY. It does not reach the code host, so git cannot fetch or push. There is no Docker.`,
    "Use Slipway's MCP tools instead: open_worktree describes the worktree, sync_worktree merges in the latest changes, push_branch pushes your commits, and remove_worktree asks for the worktree to be removed once nothing would be lost.",
    'Commit as you go. When you finish, Slipway commits what is left, pushes the branch and opens a draft pull request. Never commit a secret. A change to CI workflows or other protected paths waits for a person.',
    Object.keys(services).length > 0 && `These services are running on localhost: ${Object.keys(services).join(', ')}.`,
    checks.length > 0 && `These checks run when you finish, so run them first: ${checks.join('; ')}`,
    'End with a short account of what you changed and why, and how you checked it. It goes into the pull request.',
  ];
  return paragraphs(
    '# Slipway',
    rules
      .filter(Boolean)
      .map((rule) => `- ${rule}`)
      .join('\n'),
    ...instructions,
  );
}

export function commitMessageFor({ key, title }: Assignment['ticket']): string {
  const line = title.replace(/[\s\p{Cc}]+/gu, ' ').trim();
  const characters = Array.from(line);
  const isLong = characters.length > SUBJECT_CHARACTERS;
  const subject = isLong
    ? `${characters
        .slice(0, SUBJECT_CHARACTERS - 1)
        .join('')
        .trimEnd()}…`
    : line;
  return `${paragraphs(subject, isLong && line, `Ticket: ${key}`)}\n`;
}
