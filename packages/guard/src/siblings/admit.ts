import { agentKindOf, agentsIn } from './agent-processes.ts';
import type { LiveProcess } from './process-table.ts';
import type { Session, Sessions, Sibling } from './sessions.ts';

/** An agent that began this soon after another may not have run its first hook yet. */
const TOGETHER_MS = 10_000;

/** Of two that start together the younger yields, since it cannot have missed the older. */
const willYield = (other: LiveProcess, self: Session): boolean =>
  other.started - self.started < TOGETHER_MS && (other.started - self.started || other.pid - self.pid) > 0;

function siblingBySession(sessions: Sessions, others: readonly Session[], self: Session): Sibling | undefined {
  const sibling = others.find((other) => {
    if (self.family.includes(other.pid) || other.blockedBy) return false;
    return (
      other.checkout?.primary === self.checkout?.primary && sessions.checkoutNow(other)?.root === self.checkout?.root
    );
  });
  return sibling && { pid: sibling.pid, agent: sibling.agent };
}

/** Another live agent that works in the same checkout, with hooks or without. One that is blocked does not work. */
export function findSibling(sessions: Sessions, self: Session): Sibling | undefined {
  if (!self.checkout) return undefined;
  const { table } = sessions;
  const others = sessions.live().filter(({ id }) => id !== self.id);
  const known = siblingBySession(sessions, others, self);
  if (known) return known;

  const present = agentsIn(table, self.checkout.root);
  const accounted = new Set([self, ...others].flatMap(({ family }) => family));
  const isVisible = present.some(({ pid }) => pid === self.pid);
  const stranger = present.find((other) => {
    if (accounted.has(other.pid) || (isVisible && willYield(other, self))) return false;
    // A launcher's program, or a helper that an agent has forked, is not a second agent.
    const parent = table.read(other.parent);
    return !parent || agentKindOf(parent) !== agentKindOf(other);
  });
  return stranger && { pid: stranger.pid, agent: agentKindOf(stranger) ?? 'claude-code' };
}

/**
 * Lets an agent stay in its checkout, or marks it. It looks again after it has said that it stays: of two that both
 * found the checkout free, at least one then sees the other.
 */
export function admit(sessions: Sessions, self: Session): Session {
  const sibling = findSibling(sessions, self);
  const session = sessions.write({ ...self, blockedBy: sibling ?? null });
  if (sibling || !self.checkout) return session;
  const others = sessions.live().filter(({ id }) => id !== self.id);
  const rival = siblingBySession(sessions, others, self);
  return rival ? sessions.write({ ...self, blockedBy: rival }) : session;
}
