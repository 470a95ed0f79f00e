import type { Notification } from './api/notifications.ts';

export const eventLabels: Record<Notification['event'], string> = {
  needs_you: 'Needs you',
  ready_for_review: 'Ready for review',
  failed: 'Failed',
  test: 'Test',
};
