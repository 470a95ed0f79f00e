import { AGENT_NAMES } from '@slipway/contract/agent-choice';
import type { Runner } from '@slipway/contract/api/runners';
import { stopsAllRuns } from '@slipway/contract/diagnoses';
import { countOf } from '@slipway/contract/number-text';
import type { Diagnosis } from '@slipway/contract/work';
import { CircleCheck, CircleX, Info, TriangleAlert } from 'lucide-react';
import { Badge } from '../../components/badge.tsx';
import { Callout, Message } from '../../components/callout.tsx';

export const takesRuns = (runner: Runner): boolean =>
  runner.online && runner.mode === 'active' && !runner.diagnoses.some(stopsAllRuns);

export function HealthBadge({ runner }: { runner: Runner }) {
  const { mode, online, slots } = runner;
  if (mode === 'removed') return <Badge>Removed</Badge>;
  if (takesRuns(runner)) return <Badge tone="good">Online</Badge>;
  if (mode !== 'active') {
    const label = mode === 'paused' ? 'Paused' : slots.some(({ ticket }) => ticket) ? 'Draining' : 'Drained';
    return <Badge tone="warn">{online ? label : `${label}, offline`}</Badge>;
  }
  return <Badge tone="bad">{runner.online ? 'Cannot run tickets' : 'Offline'}</Badge>;
}

function DiagnosisIcon({ diagnosis }: { diagnosis: Diagnosis }) {
  if (diagnosis.status === 'ok') return <CircleCheck role="img" aria-label="OK" className="mt-0.5 text-good" />;
  if (diagnosis.status === 'note') return <Info role="img" aria-label="Note" className="mt-0.5 text-muted" />;
  if (stopsAllRuns(diagnosis)) return <CircleX role="img" aria-label="Stops all runs" className="mt-0.5 text-bad" />;
  return <TriangleAlert role="img" aria-label="Missing" className="mt-0.5 text-warn" />;
}

function Diagnoses({ diagnoses }: { diagnoses: Diagnosis[] }) {
  return (
    <ul className="space-y-2 empty:hidden">
      {diagnoses.map((diagnosis) => (
        <li key={diagnosis.name} className="flex gap-2">
          <DiagnosisIcon diagnosis={diagnosis} />
          <div className="min-w-0 flex-1 gap-3 sm:flex">
            <p className="w-32 shrink-0 font-medium">{diagnosis.name}</p>
            <div className="min-w-0">
              <p>
                <Message text={diagnosis.detail} />
              </p>
              {diagnosis.nextStep && (
                <p className="text-muted">
                  <Message text={diagnosis.nextStep} />
                </p>
              )}
            </div>
          </div>
        </li>
      ))}
    </ul>
  );
}

const NO_AGENT: Diagnosis = {
  name: 'agent',
  status: 'missing',
  essential: false,
  detail: 'No coding agent is set up.',
  nextStep: 'Set up one of those below, or give tickets a shell command.',
};

/** What needs a person is in the open; the rest is folded. */
export function Health({ runner }: { runner: Runner }) {
  if (runner.mode === 'removed') {
    const message = `This runner was removed. Its disk still has ${countOf(runner.worktrees, 'worktree')}.`;
    return <Callout tone="warn" message={message} nextStep="Joining again from that machine gives them back." />;
  }
  const healthy = runner.diagnoses.filter(({ status }) => status === 'ok');
  // One agent is enough, so the lack of the others needs nobody.
  const agents = runner.diagnoses.filter(({ name }) => AGENT_NAMES.some((agent) => agent === name));
  const lacking = agents.filter(({ status }) => status === 'missing');
  const hasNoAgent = agents.length > 0 && lacking.length === agents.length;
  const open = runner.diagnoses.filter((one) => one.status !== 'ok' && !lacking.includes(one));
  return (
    <div className="space-y-2">
      {!runner.online && (
        <Callout
          tone="warn"
          message="This runner is not connected."
          nextStep="Start it on its machine, and its tickets go on where they stopped. After the grace period, others may take them over."
        />
      )}
      <Diagnoses diagnoses={hasNoAgent ? [...open, NO_AGENT] : open} />
      {lacking.length > 0 && (
        <details>
          <summary className="py-1 text-muted">
            {countOf(lacking.length, hasNoAgent ? 'agent' : 'other agent')} not set up
          </summary>
          <div className="pt-1">
            <Diagnoses diagnoses={lacking} />
          </div>
        </details>
      )}
      {healthy.length > 0 && (
        <details>
          <summary className="py-1 text-muted">{countOf(healthy.length, 'health check')} passed</summary>
          <div className="pt-1">
            <Diagnoses diagnoses={healthy} />
          </div>
        </details>
      )}
    </div>
  );
}

export function NoRunner() {
  return (
    <Callout
      tone="warn"
      message="No runner has connected yet, so tickets will wait."
      nextStep="Add one on the Fleet page, or start one beside the server with `slipway up`. `slipway doctor` says what its machine lacks."
    />
  );
}
