import { messageOf, SlipwayError } from '@slipway/contract/errors';
import type { Hold } from '@slipway/contract/retention';

export function heldError(key: string, holds: readonly Hold[]): SlipwayError {
  const has = (kind: Hold['kind']): boolean => holds.some((hold) => hold.kind === kind);
  const nextStep = has('person')
    ? `Release it with \`slipway worktree release ${key}\`.`
    : has('in-use') || has('process')
      ? 'Try again once that has ended.'
      : `Save the work with \`slipway worktree rescue ${key}\` or \`patch\`, go on with the ticket, or give it up with \`slipway worktree remove ${key} --discard\`.`;
  const lines = holds.map(({ kind, detail }) => `\n- ${kind}: ${detail}`);
  return new SlipwayError({
    code: 'worktree-held',
    message: `The worktree of ${key} is held:${lines.join('')}`,
    nextStep,
  });
}

export const failureHold = (error: unknown): Hold => ({
  kind: 'unverified',
  detail: `Could not verify or remove the worktree: ${messageOf(error)}`,
});
