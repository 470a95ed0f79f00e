import { readFileSync } from 'node:fs';
import path from 'node:path';
import { messageOf } from '@slipway/contract/errors';
import { attempt, checkoutOf, findCheckout, isProtected, resolvePath, type Checkout } from '../checkouts.ts';
import { admit } from '../siblings/admit.ts';
import { findCaller, type AgentKind } from '../siblings/agent-processes.ts';
import { isAlive } from '../siblings/process-table.ts';
import type { Session, Sessions } from '../siblings/sessions.ts';
import { blockedText, whereToEdit } from './advice.ts';
import { effectsOf, isMovingIntoWorktree, type HookCall } from './call.ts';
import { judge, type Disk, type Verdict } from './verdict.ts';

export interface HookContext {
  home: string;
  agent: AgentKind;
  sessions: Sessions;
  /** The hook's own parent, working directory and environment. */
  parent: number;
  cwd: string;
  env: NodeJS.ProcessEnv;
}

const diskOf = (home: string): Disk => ({
  resolve: resolvePath,
  checkoutOf: findCheckout,
  isProtected: (root) => isProtected(home, root),
  branchOf: ({ root }) => /^ref: refs\/heads\/(.+)/.exec(readFileSync(path.join(root, '../git/HEAD'), 'utf8'))?.[1],
});

/** An agent that has its place keeps it when its conversation is compacted. */
export function startSession(context: HookContext, id: string, checkout: Checkout | undefined): Session {
  const { sessions, agent, parent } = context;
  const known = sessions.read(id);
  const isSettled = known && !known.blockedBy && known.checkout?.root === checkout?.root;
  if (isSettled && isAlive(sessions.table, known)) return known;
  const { process, family } = findCaller(sessions.table, parent, checkout?.root);
  const { pid, started } = process;
  return admit(sessions, { id, agent, pid, started, family, checkout: checkout ?? null, blockedBy: null });
}

/** Whether the agent itself has gone to another checkout, and not just its shell or a subagent. */
function hasMoved({ sessions }: HookContext, session: Session, here: Checkout): boolean {
  if (session.agent !== 'claude-code' || here.root === session.checkout?.root || here.kind === 'unready') return false;
  const cwd = sessions.table.cwdOf(session.pid);
  const observed = cwd ? checkoutOf(cwd) : undefined;
  if (observed?.root === here.root) return true;
  return here.kind === 'worktree' && here.primary === session.checkout?.primary && observed?.primary !== here.primary;
}

function currentSession(context: HookContext, call: HookCall, here: Checkout | undefined): Session {
  const known = context.sessions.read(call.session);
  if (!known) return startSession(context, call.session, here);
  if (here && hasMoved(context, known, here)) return admit(context.sessions, { ...known, checkout: here });
  // Its sibling may have ended or moved since.
  return known.blockedBy ? admit(context.sessions, known) : known;
}

/** A `git worktree` is the person's own business, unless they have protected its primary checkout. */
const isWorktree = (home: string, checkout: Checkout | null | undefined): checkout is Checkout =>
  checkout?.kind === 'linked' ? isProtected(home, checkout.primary) : Boolean(checkout && checkout.kind !== 'primary');

function decide(context: HookContext, call: HookCall): Verdict {
  const { home, agent, env } = context;
  // Codex runs hooks in the session's folder. The folder in its input is whatever the tool call asked for.
  const here = checkoutOf(agent === 'codex' ? context.cwd : call.cwd);
  const worktreeFor = (session?: Session): Checkout | undefined =>
    [here, session?.checkout].find((checkout) => isWorktree(home, checkout)) ?? undefined;
  const session = currentSession(context, call, here);

  const isAway = here && here.root !== session.checkout?.root && (here.kind === 'worktree' || here.kind === 'linked');
  if (session.blockedBy && !isAway && !isMovingIntoWorktree(call))
    return { kind: 'deny', text: blockedText(session, session.blockedBy) };

  const effects = effectsOf(call, { env, rootOf: (folder) => checkoutOf(folder)?.root });
  const worktree = worktreeFor(session);
  const adviceFor = (primary: string, file: string): string => whereToEdit(home, session, primary, file);
  const verdict = judge(effects, { worktree, isVisiting: Boolean(isAway), adviceFor }, diskOf(home));
  const unreadable = effects.find((effect) => effect.kind === 'unreadable');
  if (verdict.kind !== 'deny' && unreadable && 'cause' in unreadable && here && isProtected(home, here.root))
    return { kind: 'deny', text: `This command cannot be checked: ${unreadable.cause}. ${unreadable.advice}` };
  return verdict;
}

/** Whether a call that could not be judged concerns a checkout or an agent that the guard answers for. */
function isGuarded(context: HookContext, call: HookCall | undefined): boolean {
  const { home, sessions, env } = context;
  const effects = (call && attempt(() => effectsOf(call, { env, rootOf: () => undefined }))) ?? [];
  const paths = [call?.cwd ?? context.cwd, ...effects.flatMap((effect) => ('path' in effect ? effect.path : []))];
  const checkouts = paths.map((file) => attempt(() => checkoutOf(file)) ?? attempt(() => findCheckout(file)));
  const session = call && sessions.read(call.session);
  return (
    Boolean(session?.blockedBy) ||
    [...checkouts, session?.checkout].some((one) => one && (isProtected(home, one.root) || isWorktree(home, one)))
  );
}

/** A fault denies where something is guarded. Anywhere else it must not stop a person's agent. */
export function verdictOnFailure(context: HookContext, call: HookCall | undefined, error: unknown): Verdict {
  if (!isGuarded(context, call)) throw error;
  const nextStep = 'If it happens again, ask the person to run `slipway guard status`.';
  return { kind: 'deny', text: `This call could not be checked, so it is refused. ${messageOf(error)} ${nextStep}` };
}

export function beforeTool(context: HookContext, call: HookCall): Verdict {
  try {
    return decide(context, call);
  } catch (error) {
    return verdictOnFailure(context, call, error);
  }
}
