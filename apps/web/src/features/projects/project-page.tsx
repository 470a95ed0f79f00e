import { useQuery } from '@tanstack/react-query';
import { Link, useParams } from '@tanstack/react-router';
import { buttonClass } from '../../components/button.tsx';
import { Message } from '../../components/callout.tsx';
import { Loaded } from '../../components/loaded.tsx';
import { Page, Panel } from '../../components/page.tsx';
import { Only } from '../../lib/session.tsx';
import { projectQuery } from './api/get-projects.ts';
import { codeHostLabels } from './code-hosts.ts';
import { ConnectionForm } from './connection-form.tsx';
import { RemoveProject } from './remove-project.tsx';
import { ResolvedSettings } from './resolved-settings.tsx';
import { Secrets } from './secrets.tsx';
import { SettingsForm } from './settings-form.tsx';

export function ProjectPage() {
  const { name } = useParams({ from: '/app/settings/projects/$name' });
  return (
    <Loaded query={useQuery(projectQuery(name))}>
      {(project) => (
        <Page
          key={project.name}
          title={project.name}
          subtitle={`${codeHostLabels[project.codeHost]} · ${project.remote}`}
          action={
            <Link to="/" search={{ project: project.name }} className={buttonClass()}>
              View tickets
            </Link>
          }
        >
          <Only role="admin">
            <Panel title="Connection">
              <ConnectionForm project={project} />
            </Panel>
            <Panel
              title="Settings"
              about={
                <Message text="`.slipway.yml` on the target branch overrides these, but cannot widen limits or trust." />
              }
            >
              <SettingsForm project={project} />
            </Panel>
            <Panel title="Secrets" about="Stored encrypted, masked in transcripts, and never shown again.">
              <Secrets project={project} />
            </Panel>
          </Only>
          <Panel title="Settings in effect" about="What a run would get now.">
            <ResolvedSettings project={project.name} />
          </Panel>
          <Only role="admin">
            <Panel title="Remove" about="Refused while a ticket is open, or something holds a worktree.">
              <RemoveProject name={project.name} />
            </Panel>
          </Only>
        </Page>
      )}
    </Loaded>
  );
}
