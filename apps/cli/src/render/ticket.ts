import type { Ticket, TicketTitle, TranscriptEntry } from '@slipway/contract/api/tickets';
import type { RunEvent } from '@slipway/contract/events';
import { campaignBranchOf } from '@slipway/contract/relation-text';
import { needOf } from '@slipway/contract/ticket-needs';
import { describeTokens, formatUsd, totalTokens } from '@slipway/contract/usage-text';
import type { Finding } from '@slipway/contract/work';
import { fields, paint, renderProblem, show, table } from '../output.ts';
import { printable } from '../printable.ts';
import { relationFields, renderConflicts } from './relations.ts';
import { minute } from './time.ts';

const BRIEF_CHARACTERS = 200;
const NOTICE_STYLES = { info: 'dim', warning: 'yellow', error: 'red' } as const;

export const paragraphs = (...parts: (string | null | false)[]): string =>
  parts.flatMap((part) => (part ? [printable(part)] : [])).join('\n\n');

const shorten = (text: string): string =>
  text.length > BRIEF_CHARACTERS ? `${text.slice(0, BRIEF_CHARACTERS).replace(/\s+/g, ' ')}…` : text;

/** Live progress is `brief`: it shortens tool calls and their results. */
export const renderEntries = (entries: TranscriptEntry[], { brief = false } = {}): string =>
  entries.map(({ event }) => printable(renderEvent(event, brief ? shorten : (text) => text))).join('\n');

function renderEvent(event: RunEvent, fit: (text: string) => string): string {
  switch (event.type) {
    case 'phase':
      return paint('cyan', `== ${event.phase}`);
    case 'output':
      return event.text;
    case 'message':
      return `${paint('bold', `${event.role}:`)} ${event.text}`;
    case 'tool-call':
      return `${paint('bold', `> ${event.name}`)} ${fit(event.input)}`;
    case 'tool-result':
      return paint(event.isError ? 'red' : 'dim', fit(event.text).replace(/^/gm, '  '));
    case 'notice': {
      const { level, text, nextStep = '' } = event;
      // A text of several lines ends in a program's output, and the next step is no part of that.
      return paint(NOTICE_STYLES[level], `${level}: ${text}${text.includes('\n') ? '\n' : ' '}${nextStep}`.trimEnd());
    }
  }
}

export const renderFindings = (findings: Finding[]): string =>
  table(findings.map(({ kind, path, detail }) => [kind, path ?? '', detail]));

/** Where the ticket stands, and what a person can do next. */
export function renderOutcome(ticket: Ticket): string {
  const { key, state, error, waiting, findings, pullRequest } = ticket;
  const approval =
    findings.length > 0 &&
    `${renderFindings(findings)}\nRead \`slipway ticket diff ${key}\`, then push with \`slipway ticket approve ${key}\`.`;
  switch (state) {
    case 'backlog':
      return `${key} is in the backlog. Queue it with \`slipway ticket start ${key}\`.`;
    case 'queued':
    case 'running':
      return `${key} is ${state}. ${waiting ? `${waiting.message} ` : ''}Follow it with \`slipway ticket logs ${key} --follow\`.`;
    case 'needs_input': {
      const need = needOf(ticket);
      if (need === 'approval') return paragraphs(ticket.answer, `${key} needs approval.\n${approval}`);
      if (need !== 'question' && waiting)
        return paragraphs(
          waiting.code === 'ci-unmended' && ticket.answer,
          `${key} needs input. ${renderProblem(waiting)}`,
        );
      return paragraphs(ticket.answer, `${key} needs input. Answer with \`slipway ticket reply ${key} TEXT\`.`);
    }
    case 'in_review':
      return paragraphs(
        waiting && renderProblem(waiting),
        pullRequest
          ? `${key} is in review: ${pullRequest.url}`
          : `${key} is in review. Pushed the branch ${ticket.branch}${ticket.campaign ? `, to be merged into ${campaignBranchOf(ticket.campaign)}` : ''}`,
      );
    case 'failed':
      return paragraphs(`${key} failed.${error ? ` ${renderProblem(error)}` : ''}`, approval);
    case 'merged':
    case 'declined':
    case 'cancelled':
      return `${key} is ${state}.`;
  }
}

/** The result of a command that waited for the ticket. */
export async function showSettled(ticket: Ticket): Promise<void> {
  if (ticket.state === 'failed') process.exitCode = 1;
  await show(ticket, renderOutcome);
}

export function renderTicket(ticket: Ticket): string {
  const { run, agent, state } = ticket;
  const facts = fields({
    Project: ticket.project,
    State: state === 'running' && run?.phase ? `running (${run.phase})` : state,
    Priority: ticket.priority,
    Agent: typeof agent === 'string' ? agent : agent && Object.values(agent).join(),
    Model: ticket.model,
    ...relationFields(ticket),
    Branch: ticket.branch,
    Head: ticket.head,
    Runner: run?.runner,
    Cost: ticket.costUsd > 0 ? formatUsd(ticket.costUsd) : null,
    Tokens: totalTokens(ticket.tokens) > 0 ? describeTokens(ticket.tokens) : null,
    Created: minute(ticket.createdAt),
  });
  const answer = state !== 'needs_input' && ticket.answer && `The agent's answer:\n${ticket.answer}`;
  return paragraphs(
    paint('bold', `${ticket.key}  ${ticket.title}`),
    facts,
    ticket.body,
    answer,
    renderConflicts(ticket.conflicts),
    renderOutcome(ticket),
  );
}

export function renderTickets(tickets: TicketTitle[]): string {
  if (tickets.length === 0) return 'No tickets. File one with `slipway ticket add TITLE --project NAME`.';
  const rows = tickets.map(({ key, state, project, title }) => [key, state, project, title]);
  return table([['KEY', 'STATE', 'PROJECT', 'TITLE'], ...rows]);
}
