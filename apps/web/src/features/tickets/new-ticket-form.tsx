import type { Project } from '@slipway/contract/api/projects';
import type { Runner } from '@slipway/contract/api/runners';
import type { Ticket } from '@slipway/contract/api/tickets';
import { SlipwayError } from '@slipway/contract/errors';
import { limits } from '@slipway/contract/limits';
import { countOf } from '@slipway/contract/number-text';
import { useMutation } from '@tanstack/react-query';
import { useMemo, useState, type ClipboardEvent } from 'react';
import { Button, Kbd } from '../../components/button.tsx';
import { Failure } from '../../components/callout.tsx';
import { Field, Form } from '../../components/form.tsx';
import { api } from '../../lib/api.ts';
import { useDraft } from '../../lib/draft.ts';
import { MODIFIER_KEY } from '../../lib/shortcuts.ts';
import { refreshTickets } from './api/refresh-tickets.ts';
import { ListField } from './filing/list-field.tsx';
import { parseList } from './filing/parse-list.ts';
import { OptionFields, readOptions, type TicketOptions } from './filing/ticket-options.tsx';

interface NewTicketFormProps {
  projects: Project[];
  project?: string;
  runners: Runner[];
  /** With the last ticket, and how many were filed. */
  onCreated: (ticket: Ticket, count: number) => void;
}

const tooMany = (count: number) =>
  new SlipwayError({
    code: 'invalid-request',
    message: `This list has ${countOf(count, 'ticket')}, and the limit is ${limits.pastedTickets}.`,
    nextStep: 'File it in parts, or import it as a file under Settings.',
  });

export function NewTicketForm({ projects, project: preferred, runners, onCreated }: NewTicketFormProps) {
  const names = projects.map(({ name }) => name);
  const [lastProject, setLastProject] = useDraft('ticket.project');
  const [chosen, setChosen] = useState(preferred ?? lastProject);
  const [title, setTitle] = useDraft('ticket.title');
  const [body, setBody] = useDraft('ticket.body');
  const [list, setList] = useDraft('ticket.list');
  const [isList, setIsList] = useState(list !== '');
  const listed = useMemo(() => parseList(list), [list]);

  async function fileOne(options: TicketOptions): Promise<Ticket[]> {
    const ticket = await api('POST /tickets', { body: { ...options, title, body } });
    setTitle('');
    setBody('');
    return [ticket];
  }
  /** Each ticket leaves the text once it is filed, so that trying again after a failure files none twice. */
  async function fileList(options: TicketOptions): Promise<Ticket[]> {
    if (listed.length > limits.pastedTickets) throw tooMany(listed.length);
    const filed: Ticket[] = [];
    for (const { title, body } of listed) {
      filed.push(await api('POST /tickets', { body: { ...options, title, body } }));
      setList(
        listed
          .slice(filed.length)
          .map(({ source }) => source)
          .join('\n'),
      );
    }
    return filed;
  }
  const create = useMutation({
    mutationFn: (options: TicketOptions) => (isList ? fileList(options) : fileOne(options)),
    onSuccess(filed, { project }) {
      setLastProject(project);
      void refreshTickets(filed.map(({ key }) => key));
    },
  });
  const submit = (field: (name: string) => string | undefined): void =>
    create.mutate(readOptions(field), {
      onSuccess(filed) {
        const last = filed.at(-1);
        if (last) onCreated(last, filed.length);
      },
    });

  const pasteInTitle = (event: ClipboardEvent): void => {
    const text = event.clipboardData.getData('text/plain');
    if (title || parseList(text).length < 2) return;
    event.preventDefault();
    setList(list ? `${list}\n${text}` : text);
    setIsList(true);
  };

  return (
    <Form className="space-y-3" busy={create.isPending} onSubmit={submit}>
      {isList ? (
        <ListField
          text={list}
          tickets={listed.slice(0, limits.pastedTickets)}
          isLocked={create.isPending}
          onChange={setList}
        />
      ) : (
        <>
          <Field label="Title">
            <input
              required
              data-autofocus
              dir="auto"
              autoComplete="off"
              placeholder="What should change? Paste a list to file several."
              value={title}
              onChange={({ target }) => setTitle(target.value)}
              onPaste={pasteInTitle}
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
        </>
      )}
      <OptionFields
        projects={names}
        project={names.find((name) => name === chosen) ?? names[0] ?? ''}
        onProject={setChosen}
        runners={runners}
      />
      <Failure error={create.error} />
      <div className="flex flex-wrap items-center justify-end gap-2 pt-1">
        <label className="mr-auto flex items-center gap-2 text-muted">
          <input type="checkbox" name="backlog" className="size-4 accent-action" />
          Keep in the backlog
        </label>
        <Button variant="quiet" disabled={create.isPending} onClick={() => setIsList(!isList)}>
          {isList ? 'File one' : 'File a list'}
        </Button>
        <Button type="submit" variant="primary" disabled={create.isPending || (isList && listed.length === 0)}>
          {isList ? `Create ${countOf(listed.length, 'ticket')}` : 'Create ticket'} <Kbd>{`${MODIFIER_KEY} ↵`}</Kbd>
        </Button>
      </div>
    </Form>
  );
}
