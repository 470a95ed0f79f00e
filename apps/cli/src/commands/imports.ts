import type { Separator } from '@slipway/contract/api/imports';
import { Option, type Command } from 'commander';
import { groupOf } from './group.ts';

export interface ImportOptions {
  project: string;
  dryRun?: boolean;
  includeFinished?: boolean;
  includeComments?: boolean;
  encoding?: string;
}

export interface ExportOptions {
  project: string;
  separator: Separator;
}

export function addImportCommands(program: Command): void {
  const ticket = groupOf(program, 'ticket');
  ticket
    .command('import <file>')
    .description('file the rows of a CSV or TSV file in the backlog (- for standard input)')
    .requiredOption('--project <name>', 'their project')
    .option('--dry-run', 'only show what would be filed')
    .option('--include-finished', 'also take finished and archived rows')
    .option('--include-comments', "add each row's comments to its text, whoever wrote them")
    .option('--encoding <name>', 'for a file that is not UTF-8, such as windows-1252')
    .action(async (file: string, options: ImportOptions) =>
      (await import('../ticket-files.ts')).importFile(file, options),
    );

  ticket
    .command('export [file]')
    .description("write a project's tickets as CSV that is safe in a spreadsheet, to a new file or standard output")
    .requiredOption('--project <name>', 'their project')
    .addOption(
      new Option('--separator <name>', 'between cells').choices(['comma', 'semicolon', 'tab']).default('comma'),
    )
    .action(async (file: string | undefined, options: ExportOptions) =>
      (await import('../ticket-files.ts')).exportFile(file, options),
    );
}
