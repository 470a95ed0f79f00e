import { useQuery } from '@tanstack/react-query';
import { Link, useNavigate } from '@tanstack/react-router';
import { Button } from '../../components/button.tsx';
import { Failure } from '../../components/callout.tsx';
import { Field, Form, verbatim } from '../../components/form.tsx';
import { Loaded } from '../../components/loaded.tsx';
import { projectsQuery } from '../projects/api/get-projects.ts';
import { useCreateCampaign } from './api.ts';

export function NewCampaignForm() {
  const query = useQuery(projectsQuery);
  const create = useCreateCampaign();
  const navigate = useNavigate();
  const submit = (field: (name: string) => string | undefined): void =>
    create.mutate(
      { project: field('project') ?? '', title: field('title') ?? '', name: field('name'), body: field('body') },
      { onSuccess: ({ name }) => void navigate({ to: '/campaigns/$name', params: { name } }) },
    );

  if (query.data?.length === 0) {
    return (
      <Link to="/settings/projects" className="link">
        First, add a repository
      </Link>
    );
  }
  return (
    <Form className="space-y-3" busy={create.isPending} onSubmit={submit}>
      <Field label="Title">
        <input name="title" required data-autofocus dir="auto" autoComplete="off" placeholder="What is the goal?" />
      </Field>
      <Field label="Description" hint="Goes into the campaign's pull request.">
        <textarea name="body" className="field-sizing-content max-h-[35vh] min-h-20" />
      </Field>
      <div className="grid gap-3 sm:grid-cols-2">
        <Loaded query={query}>
          {(projects) => (
            <Field label="Project">
              <select name="project">
                {projects.map(({ name }) => (
                  <option key={name}>{name}</option>
                ))}
              </select>
            </Field>
          )}
        </Loaded>
        <Field label="Name" hint="For its branch and for commands.">
          <input name="name" placeholder="Made from the title" {...verbatim} />
        </Field>
      </div>
      <Failure error={create.error} />
      <div className="flex justify-end pt-1">
        <Button type="submit" variant="primary" disabled={create.isPending || !query.data}>
          Create campaign
        </Button>
      </div>
    </Form>
  );
}
