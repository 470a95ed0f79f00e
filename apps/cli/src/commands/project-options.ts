import path from 'node:path';
import type { CodeHostKind } from '@slipway/contract/api/projects';
import type { RouteInput } from '@slipway/contract/api/routes';
import { parseRemote } from '@slipway/contract/remote';
import { readCredential } from '@slipway/runner/connection/credential';
import { slipwayHome } from '@slipway/system/home';
import { InvalidArgumentError, type Command } from 'commander';
import { readText } from '../input.ts';

export interface ProjectOptions {
  name?: string;
  target?: string;
  codeHost?: CodeHostKind;
  apiUrl?: string;
  tokenStdin?: boolean;
  onRunner?: string;
}

function parseCodeHost(name: string): CodeHostKind {
  if (name === 'github' || name === 'git') return name;
  if (name !== 'gitlab' && name !== 'gitea') throw new InvalidArgumentError('Expected github or git.');
  throw new InvalidArgumentError(
    `Slipway cannot open pull requests on ${name} yet. With \`--code-host git\` it pushes the branch there.`,
  );
}

export const withChangeableProjectOptions = (command: Command): Command =>
  command
    .option('--target <branch>', 'the branch that pull requests go to')
    .option('--api-url <url>', "the code host's API, for GitHub Enterprise")
    .option('--token-stdin', "read the code host's token from standard input");

export const withProjectOptions = (command: Command): Command =>
  withChangeableProjectOptions(command)
    .option('--name <name>', "the project's name (default: the repository's)")
    .option('--on-runner <name>', "the runner whose disk has the path (default: this machine's)")
    .option('--code-host <kind>', 'github, or git for any plain remote (default: from the URL)', parseCodeHost);

/** A path means this machine's, even if another of the person's machines has the same one. */
async function ownRunnerName(): Promise<string | undefined> {
  const own = await readCredential(slipwayHome());
  return own?.url === process.env.SLIPWAY_URL?.replace(/\/+$/, '') ? own?.name : undefined;
}

export async function newProject(
  source: string,
  { name, target, codeHost, apiUrl, tokenStdin, onRunner }: ProjectOptions,
): Promise<RouteInput<'POST /projects'>['body']> {
  const isPath = source !== '' && parseRemote(source)?.kind === 'path' && !source.startsWith('file://');
  const token = tokenStdin ? await readText('-') : undefined;
  const runner = onRunner ?? (isPath ? await ownRunnerName() : undefined);
  return { source: isPath ? path.resolve(source) : source, name, target, codeHost, apiUrl, token, runner };
}
