import type { Project } from '@slipway/contract/api/projects';
import type { ProjectSettings, ResolvedSettings } from '@slipway/contract/settings';
import { Option, type Command } from 'commander';
import { api } from '../connection.ts';
import { readText } from '../input.ts';
import { fields, show, table } from '../output.ts';
import { showConnectionTest } from '../render/connection.ts';
import { offerProtection } from './guard.ts';
import {
  newProject,
  noteIfPlain,
  readApp,
  withChangeableProjectOptions,
  withProjectOptions,
  type ProjectOptions,
} from './project-options.ts';

export function addProjectCommands(program: Command): void {
  const project = program.command('project').description('add and change projects');

  withProjectOptions(project.command('add <path-or-url>'))
    .description('add a repository')
    .action(async (source: string, options: ProjectOptions) => {
      const added = await api('POST /projects', { body: await newProject(source, options) });
      await show(added, renderProject);
      await noteIfPlain(added, options.codeHost);
      if (!options.onRunner) await offerProtection(source);
    });

  project
    .command('list')
    .description('list projects')
    .action(async () => show(await api('GET /projects'), renderProjects));

  project
    .command('show <name>')
    .description('show a project')
    .action(async (name: string) => show(await api('GET /projects/:name', { params: { name } }), renderProject));

  withChangeableProjectOptions(project.command('set <name>'))
    .description('change a project')
    .addOption(new Option('--remove-token', "forget the project's token").conflicts('tokenStdin'))
    .addOption(new Option('--remove-app', "forget the project's GitHub App").conflicts(['appId', 'appKey']))
    .option('--settings <file>', 'replace its settings with those in a YAML file (- for standard input)')
    .action(changeProject);

  project
    .command('test <name>')
    .description('try each permission that a project needs, and name any that is missing')
    .action(async (name: string) => showConnectionTest(await api('POST /projects/:name/test', { params: { name } })));

  project
    .command('settings <name>')
    .description('show the settings that a run would get, and where each comes from')
    .action(async (name: string) =>
      show(await api('GET /projects/:name/settings', { params: { name } }), renderSettings),
    );

  const secrets = project.command('secret').description("store and remove a project's secrets");
  secrets
    .command('set <project> <variable>')
    .description('store a secret, read from standard input')
    .addOption(new Option('--for <scope>', 'what gets it').choices(['setup', 'run']).default('setup'))
    .action(async (name: string, secret: string, options: { for: 'setup' | 'run' }) => {
      const body = { value: (await readText('-')).replace(/\r?\n$/, ''), scope: options.for };
      await show(await api('PUT /projects/:name/secrets/:secret', { params: { name, secret }, body }), renderProject);
    });
  secrets
    .command('remove <project> <variable>')
    .description('remove a secret')
    .action(async (name: string, secret: string) =>
      show(await api('DELETE /projects/:name/secrets/:secret', { params: { name, secret } }), renderProject),
    );
}

async function changeProject(
  name: string,
  options: ProjectOptions & { removeToken?: boolean; removeApp?: boolean; settings?: string },
  command: Command,
): Promise<void> {
  const { target, codeHost, apiUrl, tokenStdin, appKey, removeToken, removeApp, settings: file } = options;
  if ((tokenStdin || appKey === '-') && file === '-') {
    command.error('Standard input cannot hold both the credential and the settings.');
  }
  const token = tokenStdin ? await readText('-') : removeToken ? null : undefined;
  const app = removeApp ? null : await readApp(options);
  const settings = file === undefined ? undefined : await readSettings(file);
  const body = { target, codeHost, apiUrl, app, token, settings };
  if (Object.values(body).every((value) => value === undefined)) command.error('No option says what to change.');
  await show(await api('PATCH /projects/:name', { params: { name }, body }), renderProject);
}

async function readSettings(file: string): Promise<ProjectSettings> {
  const { parseSettingsFile } = await import('@slipway/contract/settings-file');
  const { projectSettingsSchema } = await import('@slipway/contract/settings');
  return parseSettingsFile(file === '-' ? 'standard input' : file, await readText(file), projectSettingsSchema);
}

const renderProject = (project: Project): string =>
  fields({
    Project: project.name,
    Remote: project.remote,
    Target: project.target,
    'Code host': project.codeHost,
    API: project.apiUrl,
    Token: project.hasToken ? 'stored' : null,
    'GitHub App': project.appId,
    Secrets: project.secrets.map(({ name, scope }) => `${name} (for ${scope})`).join(', '),
  });

function renderProjects(projects: Project[]): string {
  if (projects.length === 0) return 'No projects. Add one with `slipway project add PATH|URL`.';
  const rows = projects.map(({ name, codeHost, target, remote }) => [name, codeHost, target, remote]);
  return table([['NAME', 'CODE HOST', 'TARGET', 'REMOTE'], ...rows]);
}

function renderSettings({ values: { limits, ...rest }, sources }: ResolvedSettings): string {
  const settings = [
    ...Object.entries(rest),
    ...Object.entries(limits).map(([name, limit]) => [`limits.${name}`, limit] as const),
  ];
  const rows = settings.map(([name, value]) => [name, sources[name] ?? 'default', JSON.stringify(value)]);
  return table([['SETTING', 'FROM', 'VALUE'], ...rows]);
}
