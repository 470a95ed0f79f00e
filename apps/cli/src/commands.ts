import type { Command } from 'commander';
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

/** In the order of the help, each with the top-level commands that it adds or adds to. */
const ADDERS: [add: (program: Command) => void, ...names: string[]][] = [
  [addUpCommands, 'up', 'serve', 'sign-in'],
  [addRunCommand, 'run'],
  [addDoctorCommand, 'doctor'],
  [addProjectCommands, 'project'],
  [(program) => addStepCommands(addTicketCommands(program)), 'ticket'],
  [addCampaignCommands, 'campaign'],
  [addRunnerCommands, 'runner'],
  [addWorktreeCommands, 'worktree'],
  [addRetentionCommands, 'sweep', 'ticket', 'project'],
  [addTrackerCommands, 'tracker'],
  [addImportCommands, 'ticket'],
  [addNotificationCommands, 'notify'],
  [addPeopleCommands, 'people', 'audit'],
  [addUsageCommands, 'usage'],
  [addLoginCommands, 'login', 'logout', 'whoami', 'token'],
  [addBackupCommands, 'backup', 'restore'],
  [addGuardCommands, 'guard'],
];

/** Adding all takes a tenth of a command's time. So if `chosen` names a command, only what that needs is added. */
export function addCommands(program: Command, chosen = ''): void {
  const needed = ADDERS.filter(([, ...names]) => names.includes(chosen));
  for (const [add] of needed.length > 0 ? needed : ADDERS) add(program);
}
