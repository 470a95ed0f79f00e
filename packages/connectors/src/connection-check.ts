import type { ConnectionCheck } from '@slipway/contract/api/projects';
import { hasCode, toProblem } from '@slipway/contract/errors';

export const PUSH_CHECK = 'Push branches';

export interface WantedPermission {
  /** What it lets Slipway do, such as "Open pull requests". */
  name: string;
  /** False if Slipway works without it, and only does less. */
  required?: boolean;
  /** The next step if the host denies it. It names the permission as the host does. */
  grant?: string;
}

/** Never rejects: a failure becomes the check's problem. */
export async function tryCheck(
  { name, required = true, grant }: WantedPermission,
  attempt: () => Promise<unknown>,
): Promise<ConnectionCheck> {
  try {
    await attempt();
    return { name, required, ok: true, problem: null };
  } catch (error) {
    const problem = toProblem(error);
    const isDenied = grant && hasCode(error, 'token-not-allowed', 'not-on-code-host');
    return { name, required, ok: false, problem: isDenied ? { ...problem, nextStep: grant } : problem };
  }
}

/** In order. If the first fails, the others would only repeat its cause. */
export async function tryChecks(checks: [WantedPermission, () => Promise<unknown>][]): Promise<ConnectionCheck[]> {
  const results: ConnectionCheck[] = [];
  for (const check of checks) {
    if (results[0]?.ok === false) break;
    results.push(await tryCheck(...check));
  }
  return results;
}

/** For a write that is invalid on purpose: a host checks the permission first, and then refuses the content. */
export async function expectInvalid(write: Promise<unknown>): Promise<void> {
  await write.catch((error: unknown) => {
    if (!hasCode(error, 'no-changes', 'code-host-refused')) throw error;
  });
}
