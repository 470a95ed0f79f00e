import type { Hold } from '@slipway/contract/retention';
import { outlastsDiscard } from '@slipway/worktree/retention/holds';

export interface Ending {
  isNamed: boolean;
  /** One that could not be inspected has the hold `unverified`. */
  holds: readonly Hold[];
  hasTerminal: boolean;
}

/** What becomes of a worktree when the command that it was opened for has ended. What is kept is left to the sweep. */
export function decideAtExit({ isNamed, holds, hasTerminal }: Ending): 'remove' | 'ask' | 'keep' {
  if (holds.length === 0 && !isNamed) return 'remove';
  return hasTerminal && !holds.some(outlastsDiscard) ? 'ask' : 'keep';
}
