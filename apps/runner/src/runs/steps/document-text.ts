import { codeBlock } from '@slipway/contract/agent-text';
import { REVIEW_VERDICTS, UPDATE_TITLES } from '@slipway/contract/step-words';
import type { Evidence } from '@slipway/contract/steps';
import { paragraphs } from '../prompt.ts';

export interface DocumentFacts {
  ticket: { key: string; title: string; body: string };
  plan: string | undefined;
  evidence: Evidence;
}

function evidenceText({ head, checks, review, screenshots }: Evidence): string {
  return paragraphs(
    '## Checks',
    checks.length > 0 ? `Run by Slipway in the sandbox, on commit ${head}.` : 'The project has none.',
    ...checks.flatMap(({ command, passed, ms, output }) => [
      `**${passed ? 'Passed' : 'Failed'}** in ${(ms / 1000).toFixed(1)} s:`,
      codeBlock(`$ ${command}\n${output}`),
    ]),
    review &&
      `## Review\n\n${review.agent} ${REVIEW_VERDICTS[review.verdict]} at commit ${review.head}.\n\n${review.text}`,
    screenshots.length > 0 && '## Screenshots',
    ...screenshots.map(({ name }) => `![${name}](screenshots/${name})`),
  );
}

/** By file name. */
export function documentsOf({ ticket, plan, evidence }: DocumentFacts): Record<string, string> {
  const page = (kind: string, ...parts: Parameters<typeof paragraphs>): string =>
    `${paragraphs(`# ${kind} of ${ticket.key}: ${ticket.title.replace(/\s+/g, ' ')}`, ...parts)
      .replaceAll('\r\n', '\n')
      .trim()}\n`;
  return {
    'spec.md': page('Spec', ticket.body, plan && `## Plan\n\n${plan}`),
    'evidence.md': page('Evidence', evidenceText(evidence)),
    'walkthrough.md': page(
      'Walkthrough',
      evidence.walkthrough ?? 'The agent gave none.',
      ...evidence.updates.map(({ reason, text }) => `## ${UPDATE_TITLES[reason]}\n\n${text}`),
    ),
  };
}
