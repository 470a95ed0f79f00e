import { stripVTControlCharacters } from 'node:util';
import { codeSpan, outputBlock, plainLine, quote } from '@slipway/connectors/inert-markdown';
import { REVIEW_VERDICTS, UPDATE_TITLES } from '@slipway/contract/step-words';
import type { Evidence, TicketPlan } from '@slipway/contract/steps';
import type { ChangedFile, CheckResult } from '@slipway/contract/work';
import { fillTemplate } from './fill-template.ts';
import type { RepositoryLinks } from './repository-links.ts';

export interface PullRequestFacts {
  ticket: { key: string; title: string; body: string; externalKey?: string | null; externalUrl?: string | null };
  plan?: TicketPlan | null;
  /** The agent's last answer. */
  answer: string | null;
  /** Subjects, oldest first. */
  commits: string[];
  files: ChangedFile[];
  checks: CheckResult[];
  evidence?: Evidence;
  /** The repository's own. */
  template?: string;
  links?: RepositoryLinks;
}

/** In characters. All together, with the longest template, they fit in GitHub's 65,536. */
const budgets = {
  ticket: 7000,
  plan: 6000,
  answer: 10_000,
  updates: 3000,
  oneUpdate: 1000,
  review: 3000,
  commits: 3000,
  files: 3500,
  checks: 3000,
  failedNames: 1000,
  outputs: 5000,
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

function reviewNotice({ evidence }: PullRequestFacts): string {
  const { review } = evidence ?? {};
  return review && review.verdict !== 'approved' ? `**The reviewing agent ${REVIEW_VERDICTS[review.verdict]}.**` : '';
}

function ticketSection({ ticket, plan }: PullRequestFacts): string[] {
  const { key, title, body, externalKey, externalUrl } = ticket;
  const text = body.trim();
  const approval = plan?.approvedBy ? `, approved by ${plainLine(plan.approvedBy, budgets.line)}` : '';
  const address = externalUrl && URL.canParse(externalUrl) && new URL(externalUrl).href.slice(0, 2000);
  return [
    '## Ticket',
    `**${plainLine(key, budgets.line)}**: ${plainLine(title, budgets.line)}`,
    address ? `From [${codeSpan(externalKey ?? 'the tracker', budgets.line)}](<${address}>).` : '',
    text && quote(text, budgets.ticket),
    plan?.approved ? `The plan${approval}:\n\n${quote(plan.text, budgets.plan)}` : '',
  ];
}

/** `account` is what the template has not taken of the walkthrough. */
function changesSection({ commits, files, evidence }: PullRequestFacts, account: string | undefined): string[] {
  const text = account?.trim();
  const update = ({ reason, text }: Evidence['updates'][number]): string =>
    `${UPDATE_TITLES[reason]}:\n\n${quote(text, budgets.oneUpdate)}`;
  const total = (side: 'added' | 'deleted'): number => files.reduce((sum, file) => sum + (file[side] ?? 0), 0);
  const fileLine = ({ path, added, deleted }: ChangedFile): string =>
    `- ${codeSpan(path, budgets.line)} (${added === null ? 'binary' : `+${added} −${deleted}`})`;
  return [
    '## What changed and why',
    text
      ? `In the agent's words:\n\n${quote(text, budgets.answer)}`
      : account === undefined
        ? 'The agent gave no summary.'
        : '',
    within(budgets.updates, evidence?.updates ?? [], update, '\n\n'),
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

function evidenceSection({ ticket, evidence, links }: PullRequestFacts): string[] {
  if (!evidence) return [];
  const { head, checks, review, screenshots, folder } = evidence;
  const onBranch = folder !== null && links;
  const names = screenshots.map(({ name }) => name);
  return [
    checks.length > 0 ? `Slipway ran these itself, on commit ${head?.slice(0, 8)}.` : '',
    review
      ? `${plainLine(review.agent, budgets.line)} ${REVIEW_VERDICTS[review.verdict]} at commit ${review.head.slice(0, 8)}:\n\n${quote(review.text || '(No text.)', budgets.review)}`
      : '',
    onBranch
      ? within(budgets.files, names, (name) => `![${name}](${links.image(`${folder}/screenshots/${name}`)})`, '\n\n')
      : names.length > 0
        ? `Screenshots, on ${ticket.key} in Slipway: ${names.map((name) => codeSpan(name, budgets.line)).join(', ')}`
        : '',
    onBranch
      ? `The spec, evidence and walkthrough are in [${codeSpan(folder, budgets.line)}](${links.folder(folder)}).`
      : '',
  ];
}

export function pullRequestBody(facts: PullRequestFacts): string {
  const { checks, template, evidence } = facts;
  const walkthrough = (evidence ? evidence.walkthrough : facts.answer)?.trim() || undefined;
  const own = template ? fillTemplate(template, walkthrough ?? '', budgets.answer) : undefined;
  return [
    ...failureNotice(checks),
    reviewNotice(facts),
    own && `${own.filled}\n\n---`,
    ...ticketSection(facts),
    ...changesSection(facts, walkthrough && (own?.rest ?? walkthrough)),
    ...checksSection(checks),
    ...evidenceSection(facts),
  ]
    .filter(Boolean)
    .join('\n\n');
}
