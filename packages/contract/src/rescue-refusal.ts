import { SlipwayError, type Problem } from './errors.ts';
import type { Finding } from './work.ts';

const CODE = 'rescue-refused';

/** The next step is a command that approves the findings, if a person may. */
export function rescueRefused(key: string, cause: string, findings: readonly Finding[]): SlipwayError {
  const fingerprints = findings.map(({ fingerprint }) => fingerprint);
  const approve = `To push it all the same, add \`--reason TEXT --approve ${fingerprints.join(' ')}\`. `;
  return new SlipwayError({
    code: CODE,
    message: `The work of ${key} was not pushed. ${cause}`,
    nextStep: `${fingerprints.length > 0 ? approve : ''}Mend it in \`slipway worktree shell ${key}\`, or take it with \`slipway worktree patch ${key}\`.`,
  });
}

/** What that command approves. */
export const fingerprintsToApprove = ({ code, nextStep }: Problem): string[] =>
  (code === CODE && /--approve ([^`]+)`/.exec(nextStep)?.[1]?.split(' ')) || [];
