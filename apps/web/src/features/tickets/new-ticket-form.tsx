import type { Project } from '@slipway/contract/api/projects';
import type { Runner } from '@slipway/contract/api/runners';
import type { Priority, Ticket } from '@slipway/contract/api/tickets';
import { useState } from 'react';
import { Button, Kbd } from '../../components/button.tsx';
import { Failure } from '../../components/callout.tsx';
import { Field, Form, verbatim } from '../../components/form.tsx';
import { useDraft } from '../../lib/draft.ts';
import { MODIFIER_KEY } from '../../lib/shortcuts.ts';
import { useCreateTicket } from './api/change-ticket.ts';
import { agentLabel, priorityLabels } from './states.ts';

interface NewTicketFormProps {
  projects: Project[];
  project?: string;
  runners: Runner[];
  onCreated: (ticket: Ticket) => void;
}

export function NewTicketForm({ projects, project: preferred, runners, onCreated }: NewTicketFormProps) {
  const [lastProject, setLastProject] = useDraft('ticket.project');
  const [chosen, setChosen] = useState(preferred ?? lastProject);
  const project = projects.find(({ name }) => name === chosen) ?? projects[0];
  const [title, setTitle] = useDraft('ticket.title');
  const [body, setBody] = useDraft('ticket.body');
  const [agent, setAgent] = useDraft('ticket.agent');
  const [command, setCommand] = useDraft('ticket.command');
  const create = useCreateTicket();
  const choices = runners.filter(
    ({ mode, projects }) => mode !== 'removed' && (projects?.includes(project?.name ?? '') ?? true),
  );
  const hasChoice = runners.length > 1;

  const submit = (field: (name: string) => string | undefined): void => {
    const ticket = {
      project: project?.name ?? '',
      title,
      body,
      agent: agent === 'command' ? { command } : agent || undefined,
      priority: field('priority') as Priority,
      runner: field('runner'),
      backlog: field('backlog') !== undefined,
    };
    // Unlike the callbacks of `mutate`, this goes on when the form has closed. `create.error` shows a failure.
    create.mutateAsync(ticket).then(
      (created) => {
        setLastProject(created.project);
        setTitle('');
        setBody('');
        onCreated(created);
      },
      () => undefined,
    );
  };

  return (
    <Form className="space-y-3" busy={create.isPending} onSubmit={submit}>
      <Field label="Title">
        <input
          required
          data-autofocus
          dir="auto"
          autoComplete="off"
          placeholder="What should change?"
          value={title}
          onChange={({ target }) => setTitle(target.value)}
        />
      </Field>
      <Field label="Description">
        <textarea
          className="field-sizing-content max-h-[35vh] min-h-28"
          placeholder="What the agent needs to know, in Markdown"
          value={body}
          onChange={({ target }) => setBody(target.value)}
        />
      </Field>
      <div className={`grid grid-cols-2 gap-3 ${hasChoice ? '' : 'sm:grid-cols-3'}`}>
        <Field label="Project" className={hasChoice ? undefined : 'max-sm:col-span-2'}>
          <select value={project?.name} onChange={({ target }) => setChosen(target.value)}>
            {projects.map(({ name }) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </Field>
        <Field label="Agent">
          <select value={agent} onChange={({ target }) => setAgent(target.value)}>
            <option value="">{agentLabel(null)}</option>
            <option value="claude-code">{agentLabel('claude-code')}</option>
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
        {hasChoice && (
          <Field label="Runner">
            <select name="runner">
              <option value="">Any runner</option>
              {choices.map(({ name, online, mode }) => (
                <option key={name} value={name}>
                  {online && mode === 'active' ? name : `${name} (${online ? mode : 'offline'})`}
                </option>
              ))}
            </select>
          </Field>
        )}
      </div>
      {agent === 'command' && (
        <Field label="Command" hint="Runs in the sandbox as the agent, with the ticket on standard input.">
          <textarea
            required
            rows={1}
            className="field-sizing-content max-h-40 font-mono"
            placeholder="npx prettier --write ."
            value={command}
            onChange={({ target }) => setCommand(target.value)}
            {...verbatim}
          />
        </Field>
      )}
      <Failure error={create.error} />
      <div className="flex items-center justify-between gap-3 pt-1">
        <label className="flex items-center gap-2 text-muted">
          <input type="checkbox" name="backlog" className="size-4 accent-action" />
          Keep in the backlog
        </label>
        <Button type="submit" variant="primary" disabled={create.isPending}>
          Create ticket <Kbd>{`${MODIFIER_KEY} ↵`}</Kbd>
        </Button>
      </div>
    </Form>
  );
}
