import { DAY_MS, UNDO_MS } from '@slipway/contract/retention';
import { expireAudit } from '../audit/expire.ts';
import { removeExpiredTokens } from '../auth/tokens.ts';
import { expireCheckpoints } from '../checkpoints/expire.ts';
import type { Context } from '../context.ts';
import { expireNotifications } from '../notifications/outbox.ts';
import { expireTickets } from '../tickets/expire.ts';
import { expireTranscripts } from '../transcripts/expire.ts';
import { forgetRemovedProjects } from '../worktrees/delete.ts';
import { readNumber } from './variables.ts';

const HOUR_MS = 3_600_000;

/** Never shorter than the time for which a removal can be undone. */
export function readHistoryMs(env: NodeJS.ProcessEnv): number {
  const rule = { min: UNDO_MS / DAY_MS, isWhole: true, unset: 'no limit' };
  return (readNumber(env, 'SLIPWAY_HISTORY_DAYS', rule) ?? Infinity) * DAY_MS;
}

async function expireHistory(context: Context): Promise<void> {
  if (context.historyMs > Date.now()) return;
  const before = new Date(Date.now() - context.historyMs);
  await expireAudit(context, before);
  await expireTickets(context, before);
}

/** Each is a pass of its own, so that one that fails holds up no other. */
const passes = Object.entries<(context: Context) => Promise<unknown>>({
  'remove expired tokens': ({ db }) => removeExpiredTokens(db),
  'expire checkpoints': (context) => expireCheckpoints(context),
  'expire notifications': expireNotifications,
  'expire transcripts': expireTranscripts,
  'expire history': expireHistory,
  'forget removed projects': forgetRemovedProjects,
});

export function startExpiry(context: Context): void {
  for (const [name, pass] of passes) context.background.repeat(name, HOUR_MS, () => pass(context));
}

export function expireNow(context: Context): void {
  for (const [name, pass] of passes) context.background.coalesce(name, () => pass(context));
}
