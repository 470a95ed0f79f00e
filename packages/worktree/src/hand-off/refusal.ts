import { SlipwayError, type Problem } from '@slipway/contract/errors';
import type { Finding } from '@slipway/contract/work';

/** Work that cannot be taken as it is. It stays in the worktree, and `nextStep` tells an agent how to mend it. */
export class Refusal extends SlipwayError {
  override readonly name = 'Refusal';

  constructor(
    problem: Problem,
    /** Those that a person could waive instead. */
    readonly findings: readonly Finding[] = [],
  ) {
    super(problem);
  }
}
