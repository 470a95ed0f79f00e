import path from 'node:path';
import type { CodeHostKind, Project } from '@slipway/contract/api/projects';
import type { RouteInput } from '@slipway/contract/api/routes';
import { SlipwayError } from '@slipway/contract/errors';
import { parseRemote } from '@slipway/contract/remote';
import { readCredential } from '@slipway/runner/connection/credential';
import { slipwayHome } from '@slipway/system/home';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { readText } from '../input.ts';
import { note } from '../output.ts';

export interface ProjectOptions {
  name?: string;
  target?: string;
  codeHost?: CodeHostKind;
  apiUrl?: string;
  tokenStdin?: boolean;
  appId?: string;
  appKey?: string;
  onRunner?: string;
}

function parseCodeHost(text: string): CodeHostKind {
  const name = text.toLowerCase().replace(/^forgejo$/, 'gitea');
  if (name === 'github' || name === 'gitlab' || name === 'gitea' || name === 'git') return name;
  throw new InvalidArgumentError('Expected github, gitlab, gitea, forgejo or git.');
}

export const withChangeableProjectOptions = (command: Command): Command =>
  command
    .option('--target <branch>', 'the branch that pull requests go to')
    .option('--code-host <kind>', 'github, gitlab, gitea, forgejo, or git for any plain remote', parseCodeHost)
    .option('--api-url <url>', "the code host's API, if it is not at the usual place")
    .option('--token-stdin', "read the code host's token from standard input")
    .addOption(new Option('--app-id <id>', 'sign in as this GitHub App').conflicts('tokenStdin'))
    .addOption(new Option('--app-key <file>', "the App's private key (- for standard input)").conflicts('tokenStdin'));

export async function readApp({
  appId,
  appKey,
}: ProjectOptions): Promise<{ id: string; privateKey: string } | undefined> {
  if (appId === undefined && appKey === undefined) return undefined;
  if (appId && appKey) return { id: appId, privateKey: await readText(appKey) };
  const message = 'A GitHub App needs both its id and its private key.';
  throw new SlipwayError({ code: 'invalid-request', message, nextStep: 'Give --app-id ID and --app-key FILE.' });
}

export const withProjectOptions = (command: Command): Command =>
  withChangeableProjectOptions(command)
    .option('--name <name>', "the project's name (default: the repository's)")
    .option('--on-runner <name>', "the runner whose disk has the path (default: this machine's)");

/** A path means this machine's, even if another of the person's machines has the same one. */
async function ownRunnerName(): Promise<string | undefined> {
  const own = await readCredential(slipwayHome());
  return own?.url === process.env.SLIPWAY_URL?.replace(/\/+$/, '') ? own?.name : undefined;
}

export async function newProject(
  source: string,
  options: ProjectOptions,
): Promise<RouteInput<'POST /projects'>['body']> {
  const { name, target, codeHost, apiUrl, tokenStdin, onRunner } = options;
  const app = await readApp(options);
  const isPath = source !== '' && parseRemote(source)?.kind === 'path' && !source.startsWith('file://');
  const token = tokenStdin ? await readText('-') : undefined;
  const runner = onRunner ?? (isPath ? await ownRunnerName() : undefined);
  return { source: isPath ? path.resolve(source) : source, name, target, codeHost, apiUrl, token, app, runner };
}

/** A self-hosted code host cannot be told from its address, so it counts as a plain remote until it is named. */
export async function noteIfPlain({ name, remote, codeHost }: Project, chosen?: CodeHostKind): Promise<void> {
  if (chosen || codeHost !== 'git' || parseRemote(remote)?.kind === 'path') return;
  await note(
    `${name} is a plain git remote: tickets get a branch and no pull request. If it is on a code host, name that with ` +
      `\`slipway project set ${name} --code-host github|gitlab|gitea --token-stdin\`.`,
  );
}
