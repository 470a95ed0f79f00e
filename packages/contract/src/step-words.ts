import type { Review } from './steps.ts';
import type { RunReason } from './work.ts';

/** Follows the reviewer's name. */
export const REVIEW_VERDICTS: Record<Review['verdict'], string> = {
  approved: 'approved',
  changes: 'asked for changes',
  unclear: 'gave no verdict',
};

export const UPDATE_TITLES: Record<RunReason, string> = {
  first: 'At first',
  reply: 'After a reply',
  retry: 'After a retry',
  review: 'After review comments',
  checks: 'After CI failed',
  conflict: 'After a conflict with the target',
};
