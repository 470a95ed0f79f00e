import { toProblem, type Problem } from '@slipway/contract/errors';
import { VERSION } from '@slipway/system/version';
import { Command, CommanderError } from 'commander';
import { addBackupCommands } from './commands/backup.ts';
import { addCampaignCommands } from './commands/campaigns.ts';
import { addDoctorCommand } from './commands/doctor.ts';
import { addGuardCommands } from './commands/guard.ts';
import { addImportCommands } from './commands/imports.ts';
import { addLoginCommands } from './commands/login.ts';
import { addNotificationCommands } from './commands/notifications.ts';
import { addPeopleCommands } from './commands/people.ts';
import { addProjectCommands } from './commands/projects.ts';
import { addRetentionCommands } from './commands/retention.ts';
import { addRunCommand } from './commands/run.ts';
import { addRunnerCommands } from './commands/runners.ts';
import { addStepCommands } from './commands/steps.ts';
import { addTicketCommands } from './commands/tickets.ts';
import { addTrackerCommands } from './commands/trackers.ts';
import { addUpCommands } from './commands/up.ts';
import { addUsageCommands } from './commands/usage.ts';
import { addWorktreeCommands } from './commands/worktrees.ts';
import { note, printJson, renderProblem, show, wantsJson } from './output.ts';

const USAGE_EXIT_CODE = 2;

let helpText = '';
let helpCommand = 'slipway';
const keepHelp = (text: string): void => void (helpText += text);

const program = new Command('slipway')
  .description('Turns tickets into draft pull requests.')
  .version(VERSION)
  // Or a value such as `--body -Verbose` would be taken for the program's own option.
  .enablePositionalOptions()
  .exitOverride()
  .configureOutput({ writeOut: keepHelp, writeErr: keepHelp, outputError: () => {} });
addUpCommands(program);
addRunCommand(program);
addDoctorCommand(program);
addProjectCommands(program);
addStepCommands(addTicketCommands(program));
addCampaignCommands(program);
addRunnerCommands(program);
addWorktreeCommands(program);
addRetentionCommands(program);
addTrackerCommands(program);
addImportCommands(program);
addNotificationCommands(program);
addPeopleCommands(program);
addUsageCommands(program);
addLoginCommands(program);
addBackupCommands(program);
addGuardCommands(program);
addToEveryLevel(program);

function addToEveryLevel(command: Command): void {
  command.option('--json', 'print one JSON value on standard output');
  command.hook('preSubcommand', (_, chosen) => void (helpCommand += ` ${chosen.name()}`));
  command.commands.forEach(addToEveryLevel);
}

async function fail(problem: Problem, exitCode: number): Promise<void> {
  process.exitCode ||= exitCode;
  await note(renderProblem(problem));
  if (wantsJson) await printJson({ error: problem });
}

async function endParsing({ code, exitCode, message }: CommanderError): Promise<void> {
  const text = helpText.trimEnd();
  if (exitCode === 0) return show(code === 'commander.version' ? { version: text } : { help: text }, () => text);
  if (text) await note(`${text}\n`);
  const cause =
    code === 'commander.help'
      ? 'A command is needed.'
      : message.replace(/^error: (.)/, (_, first: string) => first.toUpperCase());
  await fail({ code: 'usage', message: cause, nextStep: `See \`${helpCommand} --help\`.` }, USAGE_EXIT_CODE);
}

try {
  await program.parseAsync();
} catch (error) {
  await (error instanceof CommanderError ? endParsing(error) : fail(toProblem(error), 1));
}
// Every write has been awaited, so this cuts nothing off.
process.exit();
