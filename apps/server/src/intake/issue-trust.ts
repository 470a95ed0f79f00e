import type { Person } from '@slipway/connectors/trackers/tracker';
import { createTrustCheck, isListed } from '../projects/trust.ts';
import type { Trusts } from './approval.ts';
import type { Visit } from './connections.ts';
import { settingsOf } from './settings.ts';

/** Thrown by a decision that needs the code host's answer about a login. */
class Unasked extends Error {
  readonly login: string;

  constructor(login: string) {
    super(`Not asked about ${login}`);
    this.login = login;
  }
}

/**
 * Returns a function that runs a pure decision. The code host is asked only about those on whom the decision turns,
 * however many people have a part in the issue.
 */
export function createJudge({ row, host }: Visit): <Verdict>(decide: (trusts: Trusts) => Verdict) => Promise<Verdict> {
  const answers = new Map<string, boolean>();
  const ask = host && createTrustCheck(row.project, host);

  function trusts(person: Person | null): boolean {
    if (!person) return false;
    if (row.kind === 'generic' || (person.isMember && settingsOf(row).trustMembers)) return true;
    const [login] = person.handles;
    if (!ask || login === undefined) return isListed(row.project, person.handles);
    const answer = answers.get(login);
    if (answer === undefined) throw new Unasked(login);
    return answer;
  }

  return async (decide) => {
    for (;;) {
      try {
        return decide(trusts);
      } catch (error) {
        if (!(error instanceof Unasked) || !ask) throw error;
        answers.set(error.login, await ask(error.login));
      }
    }
  };
}
