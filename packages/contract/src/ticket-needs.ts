import type { Ticket } from './api/tickets.ts';

export type Need = 'question' | 'plan' | 'approval' | 'blocker' | 'decision' | 'failure';

/** A ticket can wait for something else besides, such as a code host that is down. That asks nothing of a person. */
const needsByCode: Record<string, Need | undefined> = {
  'plan-approval': 'plan',
  'blocker-dropped': 'blocker',
  'branch-rewritten': 'decision',
  'rounds-spent': 'decision',
  'ci-unmended': 'decision',
};

/** What a ticket asks of a person, if anything. */
export function needOf({ state, waiting, findings }: Pick<Ticket, 'state' | 'waiting' | 'findings'>): Need | undefined {
  if (state === 'failed') return 'failure';
  if (state !== 'needs_input') return undefined;
  return findings.length > 0 ? 'approval' : (needsByCode[waiting?.code ?? ''] ?? 'question');
}
