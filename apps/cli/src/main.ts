import { toProblem, type Problem } from '@slipway/contract/errors';
import { VERSION } from '@slipway/system/version';
import { Command, CommanderError } from 'commander';
import { addCommands } from './commands.ts';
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
addCommands(
  program,
  process.argv.slice(2).find((word) => word !== '--json'),
);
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

void program
  .parseAsync()
  .catch((error: unknown) => (error instanceof CommanderError ? endParsing(error) : fail(toProblem(error), 1)))
  // Every write has been awaited, so this cuts nothing off.
  .then(() => process.exit());
