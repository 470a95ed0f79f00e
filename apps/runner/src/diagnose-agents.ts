import { findCredentials } from '@slipway/agents/credentials';
import { keyVariablesOf, whyNotReady } from '@slipway/agents/readiness';
import { AGENT_NAMES } from '@slipway/contract/agent-choice';
import type { Diagnosis } from '@slipway/contract/work';

/** One for each agent that has a name. A `note` means that it uses its owner's login. */
export async function diagnoseAgents(): Promise<Diagnosis[]> {
  const credentials = await findCredentials(process.env);
  return AGENT_NAMES.map((name): Diagnosis => {
    const item = { name, essential: false };
    const problem = whyNotReady(name, credentials);
    if (problem) return { ...item, status: 'missing', detail: problem.message, nextStep: problem.nextStep };
    if (!credentials.logins[name])
      return { ...item, status: 'ok', detail: 'Uses an API key, which stays outside the sandbox.', nextStep: null };
    return {
      ...item,
      status: 'note',
      detail: "Uses its owner's login, which the agent can read. It is masked in transcripts and refused in commits.",
      nextStep: `To keep every credential outside the sandbox, set ${keyVariablesOf(name)}.`,
    };
  });
}

/** So that installing an agent, or signing in to it, takes effect with no restart. */
export async function rediagnoseAgents(diagnoses: Diagnosis[]): Promise<Diagnosis[]> {
  const fresh = await diagnoseAgents();
  return diagnoses.map((one) => fresh.find(({ name }) => name === one.name) ?? one);
}
