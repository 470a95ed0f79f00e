import { AGENT_NAMES, agentTitleOf, type AgentName } from '@slipway/contract/agent-choice';
import type { RouteInput } from '@slipway/contract/api/routes';
import type { Runner } from '@slipway/contract/api/runners';
import type { Priority } from '@slipway/contract/api/tickets';
import { Field, verbatim } from '../../../components/form.tsx';
import { useDraft } from '../../../lib/draft.ts';
import { readRelationFields, RelationFields } from '../../campaigns/relation-fields.tsx';
import { assigneesOf } from '../assign-dialog.tsx';
import { agentLabel, priorityLabels } from '../states.ts';

export type TicketOptions = Omit<RouteInput<'POST /tickets'>['body'], 'title' | 'body'>;

const commandHints: Record<string, string | undefined> = {
  command: 'Runs in the sandbox as the agent, with the ticket on standard input.',
  acp: 'Starts an agent that speaks the Agent Client Protocol.',
};

export function readOptions(field: (name: string) => string | undefined): TicketOptions {
  const [kind, command = '', plan] = [field('agent'), field('command'), field('plan')];
  return {
    project: field('project') ?? '',
    agent: kind === 'command' ? { command } : kind === 'acp' ? { acp: command } : (kind as AgentName | undefined),
    model: field('model')?.trim(),
    priority: field('priority') as Priority,
    runner: field('runner'),
    runnerLabels: field('labels')?.match(/[^\s,]+/g) ?? undefined,
    plan: plan === undefined ? undefined : plan === 'yes',
    base: field('base') === 'local' ? 'local' : 'remote',
    backlog: field('backlog') !== undefined,
    ...readRelationFields(field),
  };
}

interface OptionFieldsProps {
  projects: string[];
  project: string;
  onProject: (name: string) => void;
  runners: Runner[];
}

export function OptionFields({ projects, project, onProject, runners }: OptionFieldsProps) {
  const [agent, setAgent] = useDraft('ticket.agent');
  const [command, setCommand] = useDraft('ticket.command');
  const willing = runners.filter((runner) => runner.projects?.includes(project) ?? true);
  return (
    <>
      <div className="grid grid-cols-2 gap-3 sm:grid-cols-4">
        <Field label="Project">
          <select name="project" value={project} onChange={({ target }) => onProject(target.value)}>
            {projects.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </Field>
        <Field label="Agent">
          <select name="agent" value={agent} onChange={({ target }) => setAgent(target.value)}>
            <option value="">{agentLabel(null)}</option>
            {[...AGENT_NAMES, 'acp'].map((name) => (
              <option key={name} value={name}>
                {agentTitleOf(name)}
              </option>
            ))}
            <option value="command">Shell command</option>
          </select>
        </Field>
        <Field label="Priority">
          <select name="priority" defaultValue="normal">
            {Object.entries(priorityLabels).map(([priority, label]) => (
              <option key={priority} value={priority}>
                {label}
              </option>
            ))}
          </select>
        </Field>
        <Field label="Runner">
          <select name="runner">
            {assigneesOf(willing).map(({ runner, label, hint }) => (
              <option key={label} value={runner ?? ''}>
                {runner ? `${label} (${hint})` : label}
              </option>
            ))}
          </select>
        </Field>
      </div>
      {commandHints[agent] && (
        <Field label="Command" hint={commandHints[agent]}>
          <textarea
            required
            name="command"
            rows={1}
            className="field-sizing-content max-h-40 font-mono"
            placeholder={agent === 'command' ? 'npx prettier --write .' : undefined}
            value={command}
            onChange={({ target }) => setCommand(target.value)}
            {...verbatim}
          />
        </Field>
      )}
      <details>
        <summary className="text-xs font-medium text-muted">Model, plan, labels and base</summary>
        <div className="mt-2 grid grid-cols-2 gap-3 sm:grid-cols-4">
          <Field label="Model">
            <input name="model" placeholder="Default" disabled={agent === 'command'} {...verbatim} />
          </Field>
          <Field label="Plan first">
            <select name="plan">
              <option value="">As the project</option>
              <option value="yes">Yes</option>
              <option value="no">No</option>
            </select>
          </Field>
          <Field label="Runner labels">
            <input name="labels" placeholder="gpu, os=linux" {...verbatim} />
          </Field>
          <Field label="Start from">
            <select name="base">
              <option value="remote">Target branch</option>
              <option value="local">Checkout's HEAD</option>
            </select>
          </Field>
        </div>
      </details>
      <RelationFields key={project} project={project} />
    </>
  );
}
