import { readdirSync } from 'node:fs';
import path from 'node:path';
import { shellQuote } from '@slipway/system/shell';
import { partsOf, projectFolders } from '@slipway/worktree/layout';
import { attempt } from '../checkouts.ts';
import { checkoutId, guardFolders, SLOT } from '../layout.ts';
import { AGENT_NAMES } from '../siblings/agent-processes.ts';
import type { Session, Sibling } from '../siblings/sessions.ts';

/** Every message begins with this, by which `guard report` knows the calls that never ran. */
export const SIGNATURE = 'Slipway guard: ';

const WORKTREES_NAMED = 5;

const describeSibling = ({ agent, pid }: Sibling): string =>
  `${agent === 'guard' ? 'An agent in the sandbox' : AGENT_NAMES[agent]} (process ${pid})`;

function howToMove({ agent, id }: Pick<Session, 'agent' | 'id'>, primary: string): string {
  const [program, resume] = agent === 'codex' ? ['codex', 'resume --cd .'] : ['claude', '--resume'];
  const restart = `\`slipway guard open --repo ${shellQuote(primary)} --no-sandbox -- ${program} ${resume} ${id}\``;
  return agent === 'codex'
    ? `You cannot change directory, so stop, and ask the person to restart you in a worktree with ${restart}.`
    : `Call the EnterWorktree tool, and go on there. If you have no such tool, stop, and ask the person to restart you with ${restart}.`;
}

export const blockedText = (session: Session, sibling: Sibling): string =>
  `${describeSibling(sibling)} already works in ${session.checkout?.root}, so every tool call is blocked until you are in a worktree of your own. ${howToMove(session, session.checkout?.primary ?? '.')}`;

/** Names the file in the worktrees that the checkout has, and says how to get one. */
export function whereToEdit(
  home: string,
  session: Pick<Session, 'agent' | 'id'>,
  primary: string,
  file: string,
): string {
  const slot = path.join(projectFolders(guardFolders(home).root, checkoutId(primary)).tickets, `slot-${SLOT}`);
  const names = (attempt(() => readdirSync(slot)) ?? []).slice(0, WORKTREES_NAMED);
  const copies = names.map((name) => `${path.join(partsOf(path.join(slot, name)).tree, file)} (worktree ${name})`);
  const existing = copies.length > 0 ? `If this task has a worktree, edit ${copies.join(' or ')}. Otherwise: ` : '';
  return `${existing}${howToMove(session, primary)}`;
}
