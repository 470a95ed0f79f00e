/**
 * The data of each server-sent event on `GET /api/v1/live`. An update only says what to read again. `ready` opens
 * every connection: whatever a client read before it may be out of date.
 */
export type LiveUpdate =
  | { type: 'ready' }
  | { type: 'ticket'; key: string }
  | { type: 'transcript'; key: string; total: number }
  /** A run's new `activity`. It changes too often to read the ticket for. */
  | { type: 'activity'; key: string; text: string }
  | { type: 'projects' }
  /** Not sent for a change of one of their tickets. */
  | { type: 'campaigns' }
  | { type: 'runners' }
  /** Also their deliveries. */
  | { type: 'trackers' }
  /** Also their notifications. */
  | { type: 'destinations' }
  /** Also invitations, tokens and one's own session. */
  | { type: 'people' }
  /** Also archives, sweeps and storage. */
  | { type: 'worktrees' };
