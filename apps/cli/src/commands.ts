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

export function addCommands(program: Command): void {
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
}
