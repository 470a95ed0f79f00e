import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { FileUp } from 'lucide-react';
import { Field } from '../../components/form.tsx';
import { Loaded } from '../../components/loaded.tsx';
import { Empty, Page, Panel } from '../../components/page.tsx';
import { ExportForm } from '../../features/imports/export-form.tsx';
import { ImportForm } from '../../features/imports/import-form.tsx';
import { projectsQuery } from '../../features/projects/api/get-projects.ts';
import { useAddressState } from '../../lib/address-state.ts';
import { Only } from '../../lib/session.tsx';

function ImportAndExport({ names }: { names: string[] }) {
  const [address, change] = useAddressState();
  const project = names.find((name) => name === address.project) ?? names[0];
  if (project === undefined) {
    return (
      <Empty icon={FileUp} title="Tickets need a project">
        <Link to="/settings/projects" className="link">
          Connect a repository first.
        </Link>
      </Empty>
    );
  }
  return (
    <>
      <Field label="Project" className="max-w-72">
        <select value={project} onChange={({ target }) => change({ project: target.value })}>
          {names.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </Field>
      <Only role="member">
        <Panel
          title="Import"
          about="From Jira, Linear, GitLab, GitHub Projects, or any sheet with a Title column. Importing twice adds nothing."
        >
          <ImportForm project={project} />
        </Panel>
      </Only>
      <Panel
        title="Export"
        about={`All tickets of ${project}, in a file that is safe to open in a spreadsheet and imports again.`}
      >
        <ExportForm project={project} />
      </Panel>
    </>
  );
}

export function ImportPage() {
  return (
    <Page title="Import and export" subtitle="Bring tickets into a project's backlog from a file, or take them out.">
      <Loaded query={useQuery(projectsQuery)}>
        {(projects) => <ImportAndExport names={projects.map(({ name }) => name)} />}
      </Loaded>
    </Page>
  );
}
