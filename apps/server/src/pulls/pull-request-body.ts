import { stripVTControlCharacters } from 'node:util';
import { codeSpan, outputBlock, plainLine, quote } from '@slipway/connectors/inert-markdown';
import type { ChangedFile, CheckResult } from '@slipway/contract/work';

export interface PullRequestFacts {
  ticket: { key: string; title: string; body: string };
  /** The agent's last answer. */
  answer: string | null;
  /** Subjects, oldest first. */
  commits: string[];
  files: ChangedFile[];
  checks: CheckResult[];
}

/** In characters. Together they leave over a third of GitHub's 65,536 for people's own notes. */
const budgets = {
  ticket: 10_000,
  answer: 10_000,
  commits: 4000,
  files: 6000,
  checks: 3000,
  failedNames: 1000,
  outputs: 6000,
  oneOutput: 1500,
  line: 300,
};

const count = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? '' : 's'}`;

/** As many items as fit, and then the number of those that do not. */
function within<Item>(budget: number, items: Item[], render: (item: Item) => string, separator = '\n'): string {
  const shown: string[] = [];
  let used = 0;
  for (const item of items) {
    const text = render(item);
    used += text.length + separator.length;
    if (used > budget) return `${shown.join(separator)}\n\n… and ${items.length - shown.length} more.`;
    shown.push(text);
  }
  return shown.join(separator);
}

function failureNotice(checks: CheckResult[]): string[] {
  const failed = checks.filter(({ passed }) => !passed);
  if (failed.length === 0) return [];
  return [
    `**${failed.length} of ${count(checks.length, 'check')} failed:**`,
    within(budgets.failedNames, failed, ({ command }) => `- ${codeSpan(command, budgets.line)}`),
  ];
}

function ticketSection({ key, title, body }: PullRequestFacts['ticket']): string[] {
  const text = body.trim();
  return [
    '## Ticket',
    `**${plainLine(key, budgets.line)}**: ${plainLine(title, budgets.line)}`,
    text && quote(text, budgets.ticket),
  ];
}

function changesSection({ answer, commits, files }: PullRequestFacts): string[] {
  const text = answer?.trim();
  const total = (side: 'added' | 'deleted'): number => files.reduce((sum, file) => sum + (file[side] ?? 0), 0);
  const fileLine = ({ path, added, deleted }: ChangedFile): string =>
    `- ${codeSpan(path, budgets.line)} (${added === null ? 'binary' : `+${added} −${deleted}`})`;
  return [
    '## What changed and why',
    text ? `In the agent's words:\n\n${quote(text, budgets.answer)}` : 'The agent gave no summary.',
    `**${count(commits.length, 'commit')}**`,
    within(budgets.commits, commits, (subject) => `- ${plainLine(subject, budgets.line)}`),
    `**${count(files.length, 'file')}** (+${total('added')} −${total('deleted')})`,
    within(budgets.files, files, fileLine),
  ];
}

function checkOutput({ command, output }: CheckResult): string {
  const text = stripVTControlCharacters(output).trimEnd();
  return `The last output of ${codeSpan(command, budgets.line)}:\n\n${outputBlock(text, budgets.oneOutput)}`;
}

function checksSection(checks: CheckResult[]): string[] {
  const heading = '## What was checked';
  if (checks.length === 0) {
    return [heading, 'Nothing: Slipway ran no checks on this change. List them under `checks` in `.slipway.yml`.'];
  }
  const line = ({ command, passed, ms }: CheckResult): string =>
    `- ${passed ? 'Passed' : '**Failed**'}: ${codeSpan(command, budgets.line)} (${(ms / 1000).toFixed(1)} s)`;
  const withOutput = checks.filter(({ passed, output }) => !passed && output.trim());
  return [heading, within(budgets.checks, checks, line), within(budgets.outputs, withOutput, checkOutput, '\n\n')];
}

export function pullRequestBody(facts: PullRequestFacts): string {
  const { ticket, checks } = facts;
  return [...failureNotice(checks), ...ticketSection(ticket), ...changesSection(facts), ...checksSection(checks)]
    .filter(Boolean)
    .join('\n\n');
}
